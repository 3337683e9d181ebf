"""The Generate screen."""

from predictor_app.tui.generate.view import GenerateView

__all__ = ["GenerateView"]
