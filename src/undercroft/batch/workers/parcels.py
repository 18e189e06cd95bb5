"""How a job travels to a worker, and its outcome back. Local workers and a cluster's get the same bytes."""

import pickle
import traceback
from collections.abc import Callable
from functools import lru_cache
from typing import Any, Final, TypeAlias, TypeVar

from undercroft.model.errors import UndercroftError
from undercroft.model.versions import GENERATOR, RELEASE, RULES

T = TypeVar("T")
Job: TypeAlias = Callable[[range], T]

VERSION: Final = f"{RELEASE} (generator {GENERATOR}, rules {RULES})"


def wrap(job: Job[Any]) -> bytes:
    """Unlike pickle, cloudpickle takes lambdas, and classes that were defined in a script or a notebook."""
    import cloudpickle

    try:
        return pickle.dumps((VERSION, cloudpickle.dumps(job)))
    except (pickle.PicklingError, TypeError, ValueError) as problem:
        raise UndercroftError(
            f"A predicate or class of yours cannot be sent to other processes: {problem}. "
            "Have it refer to nothing of that kind, or use jobs=1."
        ) from None


def perform(parcel: bytes, seeds: range) -> bytes:
    """The worker's side. Whatever goes wrong is part of the outcome."""
    import cloudpickle

    try:
        outcome: bytes = cloudpickle.dumps(_unwrap(parcel)(seeds))
    except Exception as error:
        outcome = cloudpickle.dumps(Failure(error))
    return outcome


def result_of(outcome: bytes) -> Any:
    result = pickle.loads(outcome)
    if isinstance(result, Failure):
        raise result.error
    return result


class Failure:
    """An error that can cross between processes, with its traceback as a note."""

    def __init__(self, error: Exception) -> None:
        self.error = error

    def __reduce__(self) -> tuple[object, ...]:
        import cloudpickle

        error = self.error
        if isinstance(error, UndercroftError):
            return Failure, (UndercroftError(str(error)),)
        story = "In a worker:\n" + "".join(traceback.format_exception(error))
        try:
            error = pickle.loads(cloudpickle.dumps(error))
        except Exception:
            error = RuntimeError(f"{type(error).__name__}: {error}")
        error.add_note(story)
        return Failure, (error,)


@lru_cache(maxsize=4)
def _unwrap(parcel: bytes) -> Job[object]:
    """Kept, since a pack's tables take far longer to read than a range of seeds takes to do."""
    version, pickled = pickle.loads(parcel)
    if version != VERSION:
        raise UndercroftError(
            f"A worker has Undercroft {VERSION}, but the job is from {version}, so their levels could "
            "differ. Install the same version everywhere."
        )
    job: Job[object] = pickle.loads(pickled)
    return job
