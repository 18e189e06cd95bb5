"""The base class of the kinds of floor."""

from abc import ABC, abstractmethod
from functools import partial
from typing import NamedTuple

from undercroft.core.rng import Rng
from undercroft.games.dungeon.generate.content import DungeonContent
from undercroft.games.dungeon.generate.decor import decorate
from undercroft.games.dungeon.generate.dungeon_floor import DungeonFloor
from undercroft.games.dungeon.generate.plan import FloorPlan
from undercroft.games.dungeon.rooms.catalogue import Catalogue
from undercroft.model.level import Level
from undercroft.model.proof import Proof
from undercroft.topdown.plans import PaintPlan, TrapPlan

SHUT_DOORS = {"barricade": "barricade", "locked": "locked_door", "crystal": "crystal_door", "wall": "wall"}
ALWAYS_HIDDEN_FROM = 20
TUTORIAL_DEPTHS = 2
#: With the Traps feeling, for each hidden trap.
VISIBLE_TRAPS = 4


class RunSetup(NamedTuple):
    """What a run builds its floors with."""

    content: DungeonContent
    catalogue: Catalogue
    #: The run's own stream, for what is the same on every floor.
    rng: Rng


class FloorKind(ABC):
    def __init__(self, setup: RunSetup, plan: FloorPlan) -> None:
        self.setup = setup
        self.plan = plan
        self.painting = self.plan_painting()

    def plan_painting(self) -> PaintPlan:
        plan, content = self.plan, self.setup.content
        depth, feeling, area = plan.depth, plan.feeling, plan.region.area
        hidden = 0 if depth == 1 else min(depth, ALWAYS_HIDDEN_FROM)
        # In fortieths, so that the Secrets feeling can move it halfway to one half.
        hidden = hidden + ALWAYS_HIDDEN_FROM // 2 if feeling == "secrets" else 2 * hidden
        traps = content.first_traps if depth == 1 and content.first_traps is not None else plan.region.traps
        visible = VISIBLE_TRAPS if feeling == "traps" else 0
        return PaintPlan(
            background="chasm" if feeling == "chasm" else "wall",
            walkway="paving" if feeling == "chasm" else "floor",
            shut_doors=SHUT_DOORS,
            diagonals=plan.options.diagonals,
            water=area.water.patches(feeling == "water"),
            grass=area.grass.patches(feeling == "grass"),
            traps=TrapPlan(traps, area.trap_count, plan.scaled, visible, content.traps.avoid_corridors),
            decorate=partial(decorate, look=area.decor),
            hidden_doors=(hidden, 2 * ALWAYS_HIDDEN_FROM)
            if area.hidden_doors is None
            else (area.hidden_doors, 1000),
            hides_only_way=feeling == "secrets",
            entrance_merges=depth > TUTORIAL_DEPTHS,
            entrance_has_traps=depth > 1,
            hides_entrance_doors=plan.options.history.tutorial and depth <= TUTORIAL_DEPTHS,
        )

    @abstractmethod
    def attempt(self, streams: Rng) -> DungeonFloor:
        """Make the floor from these streams, or raise `Redraw`."""

    def complete(self, level: Level) -> Level:
        """Add what the floor itself does not keep."""
        return level

    def explain(self, level: Level, proof: Proof) -> str:
        """Why a floor was not proved, in the terms in which it was asked for."""
        return f"it could not be finished ({proof.reason})"

    def blank(self, width: int, height: int, streams: Rng) -> DungeonFloor:
        return DungeonFloor((width, height), self.setup.content, self.plan, self.painting, streams)
