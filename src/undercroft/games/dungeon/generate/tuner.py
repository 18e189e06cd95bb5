"""Adding dangers to a floor and taking them away. They are those that its own area has."""

from collections.abc import Callable
from typing import Final

from undercroft.core.rng import Rng
from undercroft.games.dungeon.generate.content import DungeonContent
from undercroft.games.dungeon.generate.population.mobs import KEEP_AWAY
from undercroft.games.dungeon.mechanics import MECHANICS
from undercroft.games.dungeon.style import DUNGEON
from undercroft.games.steering import Tuner
from undercroft.model.level import Level
from undercroft.model.parts import Point
from undercroft.model.proof import Proof
from undercroft.model.rating import CERTAIN, Place, Risks, cells_near
from undercroft.topdown.rating import risks_of

#: Of the dangers added, one in so many is a trap.
TRAP_ONE_IN: Final = 4
#: The tiles that a danger may be put on.
GROUND: Final = ("floor", "decorated_floor", "paving", "grass", "water")
#: The rooms that are left as they were drawn.
SPARED: Final = ("special", "secret")


class FloorTuner(Tuner):
    def __init__(self, content: DungeonContent, depth: int, finish: Callable[[Level], Level]) -> None:
        """`finish` makes an edited level whole."""
        self.content, self.finish = content, finish
        self.region = region = content.region_at[depth]
        decks, mobs = region.mob_decks, content.world.mobs
        cards = decks[min(region.regular_depths.index(depth), len(decks) - 1)] if decks else []
        self.deck = [kind for card in cards for kind in mobs.forms.get(card, (card,))]
        self.dealt = {*self.deck, *mobs.rare.values(), region.area.extra_mob}
        self.usual_risk = CERTAIN // (18 if self.deck else 60)

    def prove(self, level: Level) -> Proof:
        return DUNGEON.prove(level)

    def risks(self, level: Level, proof: Proof) -> Risks:
        return risks_of(level, MECHANICS, proof)

    def is_fair(self, level: Level) -> bool:
        """Nothing fights in a walk, so the proof that it was rated by is all that there is."""
        return True

    def without(self, level: Level, place: Place) -> Level | None:
        if place[2] not in self.dealt and place[2] not in self._common(level):
            return None
        kept = tuple([it for it in level.entities if (it.x, it.y, it.kind) != place])
        return self.finish(level.__replace__(entities=kept))

    def _common(self, level: Level) -> list[str]:
        """The monsters that roam. A branch has its own, and more of the commonest suit it."""
        kinds = [it.kind for it in level.entities if it.category == "monster"]
        kinds = [max(kinds, key=kinds.count)] if level.branch and kinds else self.deck
        return [kind for kind in kinds if self.content.kinds[kind].size == (1, 1)]

    def with_more(self, level: Level, proof: Proof, count: int, rng: Rng) -> Level | None:
        kinds, monsters, route = self.content.kinds, self._common(level), set(proof.route)
        ground = set(map(level.tileset.id, GROUND))
        cells, entities = bytearray(level.cells), list(level.entities)
        for x, y in self._spots(level, proof, ground, rng):
            if len(entities) == len(level.entities) + count:
                break
            if monsters and not (self.region.area.traps and rng.one_in(TRAP_ONE_IN)):
                entities.append(kinds[rng.pick(monsters)].at(x, y))
                continue
            # With open ground all round it, a trap bars no way.
            around = (cells[row * level.width + column] for column, row in cells_near(level, [(x, y)], 1))
            if self.region.area.traps and (x, y) not in route and ground.issuperset(around):
                kind = self.region.traps.draw(rng)
                hidden = kind not in self.content.traps.always_visible
                cells[y * level.width + x] = level.tileset.id("hidden_trap" if hidden else "trap")
                entities.append(kinds[kind].at(x, y, hidden=hidden))
        if len(entities) == len(level.entities):
            return None
        return self.finish(level.__replace__(cells=bytes(cells), entities=tuple(entities)))

    def _spots(self, level: Level, proof: Proof, ground: set[int], rng: Rng) -> list[Point]:
        """The free ground on the route and beside it, shuffled."""
        free = cells_near(level, proof.route, 1) - cells_near(level, [level.entrance], KEEP_AWAY)
        free -= {(it.x, it.y) for it in level.entities}
        spared = [room for room in level.rooms if room.role in SPARED]
        spots = [
            (x, y)
            for x, y in sorted(free)
            if level.cells[y * level.width + x] in ground and not any(room.contains(x, y) for room in spared)
        ]
        rng.shuffle(spots)
        return spots
