"""The n-gram engine. It knows no terminal and no data directory.

The public interface is `predictor_app.Predictor`; docs/architecture.md is the map of this package.
"""

__all__: list[str] = []
