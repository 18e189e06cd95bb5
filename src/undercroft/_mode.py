"""Compiled or plain Python: which of the two runs, and `UNDERCROFT_PURE=1` to force the second."""

import os
import sys
from collections.abc import Sequence
from importlib.machinery import FileFinder, ModuleSpec, SourceFileLoader


class SourceOnlyFinder:
    """Finds the package's `.py` files even where a compiled module lies beside them."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if not path or not name.startswith("undercroft."):
            return None
        return FileFinder(path[0], (SourceFileLoader, [".py"])).find_spec(name)


def is_compiled() -> bool:
    """The build compiles every module or none, so one of them speaks for all."""
    from undercroft.core import rng

    return not rng.__file__.endswith(".py")


if os.environ.get("UNDERCROFT_PURE") == "1":
    sys.meta_path.insert(0, SourceOnlyFinder())
