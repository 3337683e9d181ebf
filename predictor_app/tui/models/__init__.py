"""The Models screen."""

from predictor_app.tui.models.view import ModelsView

__all__ = ["ModelsView"]
