"""The libraries that only some parts need, and the extra that installs each."""

from importlib.util import find_spec
from typing import Final

from undercroft.model.errors import UndercroftError
from undercroft.model.frozen import FrozenDict

#: By extra, the module that it brings.
EXTRAS: Final = FrozenDict({"rl": "gymnasium", "data": "pyarrow", "cluster": "distributed"})


class MissingExtraError(UndercroftError, ImportError):
    """Also an ImportError, which is what programs that probe for optional parts catch."""


def require_extra(extra: str, purpose: str) -> None:
    """Call before importing an extra's library. `purpose` starts a sentence, as "A data set" does."""
    module = EXTRAS[extra]
    if find_spec(module) is None:
        raise MissingExtraError(
            f"{purpose} needs {module}, which comes with undercroft[{extra}] and is not installed. "
            f'In a checkout of Undercroft, run: pip install ".[{extra}]"',
            name=module,
        )
