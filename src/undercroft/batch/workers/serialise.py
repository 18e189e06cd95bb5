"""How a job travels to a worker, and its outcome back. Local workers and a cluster's get the same bytes."""

import io
import pickle
import sys
import traceback
from collections.abc import Callable
from functools import lru_cache
from types import CodeType
from typing import Any, Final, TypeAlias, TypeVar

from undercroft.formats.faults import held_warnings, warn
from undercroft.model.errors import UndercroftError, printable
from undercroft.model.versions import GENERATOR, RELEASE, RULES

T = TypeVar("T")
Job: TypeAlias = Callable[[range], T]

VERSION: Final = f"{RELEASE} (generator {GENERATOR}, rules {RULES})"
PYTHON: Final = f"{sys.version_info.major}.{sys.version_info.minor}"


def wrap(job: Job[Any]) -> bytes:
    """Unlike pickle, cloudpickle takes lambdas, and classes that were defined in a script or a notebook."""
    import cloudpickle

    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        python = ""

        def reducer_override(self, value: object) -> object:
            if isinstance(value, CodeType):
                self.python = PYTHON
            return super().reducer_override(value)

    pickler = Pickler(file := io.BytesIO())
    try:
        pickler.dump(job)
    except (pickle.PicklingError, TypeError, ValueError) as problem:
        raise UndercroftError(
            f"A predicate or class of yours cannot be sent to other processes: {problem}. "
            "Have it refer to nothing of that kind, or use jobs=1."
        ) from None
    return pickle.dumps((VERSION, (pickler.python, file.getvalue())))


def require_python(parcel: bytes, workers_python: str) -> None:
    """Code that travels by value is bytecode, which crashes any other version of Python that runs it."""
    _, (python, _) = pickle.loads(parcel)
    if python not in ("", workers_python):
        raise UndercroftError(
            f"A worker has Python {printable(workers_python)}, and your function or class is compiled for "
            f"Python {python}, so it cannot run there. Use the same version of Python everywhere, or move "
            "that code to a module that is installed on the workers."
        )


def perform(parcel: bytes, seeds: range) -> bytes:
    """The worker's side. Whatever goes wrong is part of the outcome, and so are our warnings."""
    import cloudpickle

    try:
        job = _unwrap(parcel)
        with held_warnings() as said:
            result = job(seeds)
        outcome: bytes = cloudpickle.dumps((result, list(dict.fromkeys(said))))
    except Exception as error:
        outcome = cloudpickle.dumps((Failure(error), []))
    return outcome


def result_of(outcome: bytes) -> Any:
    result, said = pickle.loads(outcome)
    for message in said:
        warn(message, UserWarning)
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
    version, contents = pickle.loads(parcel)
    if version != VERSION:
        raise UndercroftError(
            f"A worker has Undercroft {VERSION}, but the job is from {version}, so their levels could "
            "differ. Install the same version everywhere."
        )
    require_python(parcel, PYTHON)
    job: Job[object] = pickle.loads(contents[1])
    return job
