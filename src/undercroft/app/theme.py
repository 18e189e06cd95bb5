"""What a game brings to the window."""

from collections.abc import Mapping
from importlib.resources import files
from typing import Any, NamedTuple

from PIL import Image

from undercroft.app.bindings import Table
from undercroft.formats.decoding import toml_of
from undercroft.formats.faults import within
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
    """The files are there to be edited, so a slip in one is the user's error."""
    file = files(package).joinpath(f"{name}.toml")
    with within(str(file)):
        return toml_of(file.read_bytes(), example="step = 120")
