"""Changes to the library, each leaving the app on a model that exists. Most return what to say."""

from lm.errors import PredictorError
from lm.progress import Progress
from predictor_app.editing.offers import forgetting
from predictor_app.editing.session import Session
from predictor_app.library.home import checked_name
from predictor_app.library.manifest import SAMPLE_MODEL
from predictor_app.library.training.background import train_in_background
from predictor_app.library.training.run import Summary, Training
from predictor_app.tui.widgets.background import in_thread


def in_use(session: Session) -> str:
    """It differs from the library's active model after --model, and in private mode."""
    return session.predictor.stored.name


def free_name(session: Session, name: str) -> str:
    name = checked_name(name)
    if name.casefold() in map(str.casefold, session.library.names()):
        raise PredictorError(f"There is already a model called {name!r}.")
    return name


async def use(session: Session, name: str) -> str:
    await in_thread(lambda: session.library.select(name))
    await _open(session, name)
    return f"Using {name}{' for this run only' * session.is_private}."


async def _open(session: Session, name: str) -> None:
    session.use(await in_thread(lambda: session.load(name)))


async def train(session: Session, name: str, training: Training, progress: Progress) -> Summary:
    """Training on paths makes the model active; a refresh or a drop leaves the choice alone."""
    summary = await train_in_background(name, training, progress)
    if training.paths:
        await use(session, name)
    else:
        await reopen_if_stale(session)
    return summary


async def reopen_if_stale(session: Session) -> None:
    name = in_use(session)
    if name in session.library.names():
        manifest = (await in_thread(lambda: session.library.entry(name))).manifest
        if manifest not in (None, session.predictor.stored.manifest):
            await _open(session, name)


async def rename(session: Session, name: str, new_name: str) -> str:
    await in_thread(lambda: session.library.rename(name, new_name))
    if in_use(session) == name:
        await _open(session, new_name)
    return f"Renamed {name} to {new_name}."


async def remove(session: Session, name: str) -> str:
    await in_thread(lambda: session.library.remove(name))
    if in_use(session) == name:
        whole = [entry for entry in await in_thread(session.library.entries) if entry.manifest]
        await use(
            session, max(whole, key=lambda one: one.is_active).name if whole else SAMPLE_MODEL
        )
    return f"Removed {name}. Using {in_use(session)}."


async def restore(session: Session, word: str) -> str:
    await in_thread(lambda: forgetting.restore(session, word))
    session.use(session.predictor)  # offers already on show are worked out again
    return f"Restored “{word}”{' for this run only' * session.is_private}."
