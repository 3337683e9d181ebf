from predictor_app.cli import main

main()
