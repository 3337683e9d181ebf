"""Rich renderables that the command line and the app share."""
