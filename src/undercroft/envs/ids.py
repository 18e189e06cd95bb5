"""The numbers that stand for kinds of entity in observations. Tiles have theirs already."""

from collections.abc import Mapping
from pathlib import Path
from typing import Final

from undercroft.model.errors import UndercroftError
from undercroft.model.frozen import FrozenDict
from undercroft.model.style import Style
from undercroft.packs.pack import Pack

#: What stands for a kind that has no id, such as one made up in a level's file.
UNKNOWN: Final = 1
#: Ids below this are built in, fixed for good and only ever added to. The rest belong to packs.
FIRST_PACK_ENTITY: Final = 512
ENTITY_IDS: Final = 1024


def entity_ids(table: Path, style: Style, pack: Pack) -> Mapping[str, int]:
    """By name. `table` has a line for each built-in id. A pack's own are numbered in alphabetical order."""
    lines = table.read_text("utf-8").splitlines()
    rows = (line.split() for line in lines if not line.startswith("#"))
    ids = {name: int(number) for number, name in rows}
    added = sorted(pack.kinds(style.name).keys() - style.kinds.keys())
    if len(added) > ENTITY_IDS - FIRST_PACK_ENTITY:
        raise UndercroftError(
            f"The pack adds {len(added)} kinds to {style.name}/kinds.toml, and observations have ids for "
            f"{ENTITY_IDS - FIRST_PACK_ENTITY}. Remove some."
        )
    return FrozenDict(ids | {name: number for number, name in enumerate(added, FIRST_PACK_ENTITY)})
