"""What is known of the installed network without loading it."""

from dataclasses import dataclass

from lm.errors import PredictorError
from predictor_app.library.neural.store import NetworkStore, has_extra


@dataclass(frozen=True)
class NetworkStatus:
    has_extra: bool
    is_installed: bool = False
    is_on: bool = False
    source: str | None = None
    parameters: int | None = None
    bytes: int | None = None
    problem: str | None = None


def network_status(store: NetworkStore) -> NetworkStatus:
    """It reads the files through, to find damage."""
    try:
        network = store.installed()
    except PredictorError as error:
        return NetworkStatus(has_extra(), is_installed=True, problem=str(error))
    if network is None:
        return NetworkStatus(has_extra())
    size = problem = None
    try:
        store.verify(network)
        size = sum(path.stat().st_size for path in store.paths(network.generation))
    except PredictorError as error:
        problem = str(error)
    return NetworkStatus(
        has_extra(), True, network.is_on, network.source, network.parameters, size, problem
    )
