"""From the maps in a file, and a mapping, to levels."""

from collections.abc import Callable, Sequence
from pathlib import Path

from undercroft.formats.faults import warn, warnings_from, within
from undercroft.formats.mapped.building import LevelBuilder, style_for
from undercroft.formats.mapped.mapping import MapMapping
from undercroft.formats.mapped.meanings import warn_of_names
from undercroft.formats.mapped.places import PlaceError
from undercroft.formats.mapped.raster import Raster
from undercroft.formats.mapped.source import SourceMap
from undercroft.model.errors import UndercroftError, quote, unknown
from undercroft.model.level import Level
from undercroft.model.limits import MAX_DEPTH
from undercroft.model.style import Styles


def levels_of(
    sources: Sequence[SourceMap],
    mapping: MapMapping,
    path: Path | None,
    styles: Styles,
    left_out: Callable[[str], None] = warn,
) -> list[Level]:
    """A level's depth is its place in its project, from 1. `left_out` is told of any that has no ends."""
    names = [source.name for source in sources]
    wanted = mapping.for_map(path).levels if any(names) else ()
    if strangers := [name for name in wanted if name not in names]:
        raise unknown("level", strangers[0], names)
    mappings = {name: mapping.for_map(path, name) for name in names if name in wanted or not wanted}
    mappings = {name: own for name, own in mappings.items() if not own.skip}
    if not mappings:
        raise UndercroftError("The mapping skips all of it. Take `skip` away, or name another map.")
    warn_of_names(mappings.values(), sources)
    raster, levels, unplaced = Raster(), [], []
    for depth, source in enumerate(sources, 1):
        if (own := mappings.get(source.name)) is None:
            continue
        place = f"the level {quote(source.name)}" if len(sources) > 1 else ""
        with within(place), warnings_from(place):
            try:
                builder = LevelBuilder(source, own, style_for(own, styles), raster)
                levels.append(builder.level(min(depth, MAX_DEPTH)))
            except PlaceError as error:
                if wanted or not place:
                    raise
                unplaced.append((place, error))
    if not levels:
        raise UndercroftError("{}: {}".format(*unplaced[0]))
    for place, problem in unplaced:
        left_out(f"Left out {place}. {problem} Under `maps`, give it keys of its own, or `skip = true`.")
    return levels
