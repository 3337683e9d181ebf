"""The Compare screen."""

from predictor_app.tui.compare.view import CompareView

__all__ = ["CompareView"]
