"""The network's status in words, for the command and the app."""

from predictor_app.library.neural.store import NO_EXTRA, NetworkStatus
from predictor_app.views.text import size


def status_lines(status: NetworkStatus) -> list[str]:
    if not status.is_installed:
        lines = ["No network is installed."]
    elif status.problem:
        lines = [status.problem, "The counts answer without it."]
    else:
        count = status.parameters or 0
        parameters = f"{count / 1e6:,.0f} million" if count >= 1e7 else f"{count:,}"
        state = "off" if not status.is_on else "on" if status.has_extra else "on, but can't run"
        lines = [
            f"The network is {state}.",
            f"{status.source}: {parameters} parameters, {size(status.bytes or 0)} on disk",
        ]
    return lines if status.has_extra else [*lines, NO_EXTRA]
