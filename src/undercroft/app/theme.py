"""What a game brings to the window."""

import tomllib
from collections.abc import Mapping
from importlib.resources import files
from typing import Any, NamedTuple

from PIL import Image

from undercroft.app.bindings import Table
from undercroft.model.frozen import FrozenDict


class Theme(NamedTuple):
    icon: Image.Image | None = None
    #: Its own, written as in this folder's theme.toml.
    sounds: Mapping[str, object] = FrozenDict()
    #: The keys that the user may change. They are saved by the action's name, which no two games may share.
    controls: Table = FrozenDict()
    #: Its loops, each written as music.py's `Track`.
    music: Mapping[str, object] = FrozenDict()
    #: What the screens call each action of `controls`, in their order.
    action_names: Mapping[str, str] = FrozenDict()


def theme_tables(package: str, name: str = "theme") -> dict[str, Any]:
    return tomllib.loads(files(package).joinpath(f"{name}.toml").read_text(encoding="utf-8"))
