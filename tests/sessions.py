from predictor_app.editing.session import Session
from predictor_app.options import ModelOptions


def open_session(name=None, builds=True, **options):
    return Session.open(ModelOptions(name, **options), builds=builds)
