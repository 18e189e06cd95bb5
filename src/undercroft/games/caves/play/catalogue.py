"""Every species, by name."""

import copyreg
from collections.abc import Mapping
from typing import Final

from undercroft.games.caves.play import opening
from undercroft.games.caves.play.creatures import (
    damsel,
    ghost,
    ice,
    jungle,
    lake,
    mines,
    olmec,
    shopkeeper,
    temple,
)
from undercroft.games.caves.play.fixtures import altar, blocks, doors, idols, shops, traps
from undercroft.games.caves.play.items import (
    bombs,
    containers,
    equipment,
    lights,
    missiles,
    ropes,
    treasure,
    weapons,
)
from undercroft.games.caves.play.species import Behaviour, Species

_MODULES: Final = (
    *(mines, jungle, lake, ice, temple, ghost, olmec, damsel, shopkeeper),
    *(treasure, containers, equipment, weapons, missiles, bombs, ropes, lights),
    *(traps, blocks, idols, doors, altar, shops, opening),
)
#: What is only there to be seen. A kind that nobody knows is played as an ornament.
_SCENERY: Final = (
    Species("bones", lights.Propped()),
    Species("moai", Behaviour(), size=(48, 64)),
    Species("statue", Behaviour(), size=(80, 96)),
    Species("ornament", Behaviour()),
)

SPECIES: Final[Mapping[str, Species]] = {
    species.name: species for rows in (_SCENERY, *(module.SPECIES for module in _MODULES)) for species in rows
}


def species_named(name: str) -> Species:
    return SPECIES[name]


# A species is copied and pickled as its name, so that a game's things always refer to these very rows.
copyreg.pickle(Species, lambda species: (species_named, (species.name,)))
