"""The numbers that stand for kinds of entity in observations. Tiles have theirs already."""

from collections.abc import Mapping
from pathlib import Path
from typing import Final

from undercroft.model.errors import UndercroftError
from undercroft.model.frozen import FrozenDict
from undercroft.packs.pack import Pack, builtin_pack

#: What stands for a kind that has no id, such as one made up in a level's file.
UNKNOWN: Final = 1
#: Ids below this are built in, fixed for good and only ever added to. The rest belong to packs.
FIRST_PACK_ENTITY: Final = 512
ENTITY_IDS: Final = 1024


def entity_ids(style: str, pack: Pack) -> Mapping[str, int]:
    """By name. A pack's own kinds are numbered in alphabetical order."""
    lines = (
        (Path(__file__).parents[1] / "games" / style / "env" / "entity_ids.txt")
        .read_text("utf-8")
        .splitlines()
    )
    rows = (line.split() for line in lines if not line.startswith("#"))
    ids = {name: int(number) for number, name in rows}
    added = sorted(pack.kinds(style).keys() - builtin_pack().kinds(style).keys())
    if len(added) > ENTITY_IDS - FIRST_PACK_ENTITY:
        raise UndercroftError(
            f"The pack adds {len(added)} kinds to {style}/kinds.toml, and observations have ids for "
            f"{ENTITY_IDS - FIRST_PACK_ENTITY}. Remove some."
        )
    return FrozenDict(ids | {name: number for number, name in enumerate(added, FIRST_PACK_ENTITY)})
