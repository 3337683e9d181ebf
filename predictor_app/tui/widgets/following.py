"""The base of views that show something about the open model."""

from collections.abc import Hashable

from textual.containers import Vertical

from predictor_app.editing.session import Session


class ModelFollower(Vertical):
    """Brings itself up to date when the model changes, but does no work while out of sight."""

    def __init__(self, session: Session, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.session = session
        self.is_in_sight = False
        self._followed: Hashable = None

    def depends_on(self) -> Hashable:
        """What it shows stays good for as long as this stays equal."""
        model = self.session.predictor.model
        return self.counts_key(), model.method.name, model.order

    def counts_key(self) -> Hashable:
        stored = self.session.predictor.stored
        return stored.name, stored.manifest.generation

    def follow(self) -> None:
        raise NotImplementedError

    def focus_default(self) -> None:
        raise NotImplementedError

    def on_mount(self) -> None:
        self.session.subscribe(self._catch_up)

    def on_show(self) -> None:
        self.is_in_sight = True
        self._catch_up()

    def on_hide(self) -> None:
        self.is_in_sight = False

    def _catch_up(self) -> None:
        if self.is_in_sight and self.is_running and self._followed != self.depends_on():
            self._followed = self.depends_on()
            self.follow()
