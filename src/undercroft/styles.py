"""Where a style is looked up by name: the two that are built in, and any that another package offers."""

from functools import cache
from typing import Final

from undercroft.games.caves.style import CAVES
from undercroft.games.dungeon.style import DUNGEON
from undercroft.model.errors import unknown
from undercroft.model.frozen import FrozenDict
from undercroft.model.style import Style


class _Styles(FrozenDict[str, Style]):
    """It lists the built-in styles, and finds any other when it is asked for it."""

    def __missing__(self, name: str) -> Style:
        return style_named(name)


STYLES: Final = _Styles({style.name: style for style in (DUNGEON, CAVES)})
ENTRY_POINTS: Final = "undercroft.styles"


def style_named(name: str) -> Style:
    if not isinstance(name, str):
        raise unknown("style", name, STYLES)
    return STYLES.get(name) or _offered(name)


@cache
def _offered(name: str) -> Style:
    # Slow to import and to ask, so the built-in styles do without it.
    from importlib.metadata import entry_points

    offered = entry_points(group=ENTRY_POINTS)
    if name not in offered.names:
        raise unknown("style", name, [*STYLES, *sorted(offered.names)])
    style: Style = offered[name].load()
    return style
