"""Public names that are imported on first use, so that none pays for another's start-up."""

import sys
from collections.abc import Callable, Mapping
from importlib import import_module


def lazy_names(package: str, homes: Mapping[str, str]) -> Callable[[str], object]:
    """A package's `__getattr__`. `homes` gives each name's module, under `undercroft`."""

    def find(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        value = getattr(import_module(f"undercroft.{homes[name]}"), name)
        return vars(sys.modules[package]).setdefault(name, value)

    return find
