"""A terrain as the upper bound sees it: where his centre must be for each thing to apply."""

from collections import defaultdict
from collections.abc import Iterator, Set
from functools import reduce
from typing import Final

from undercroft.model.parts import TILE
from undercroft.platformer import flags
from undercroft.platformer.body import Body
from undercroft.platformer.hero_body import HeroBody
from undercroft.platformer.lesser_body import LesserBody
from undercroft.platformer.physics import SLOPE_STEP, Physics
from undercroft.platformer.prove.cave_hero_moves import STRIDE
from undercroft.platformer.prove.flights import PackedMasks
from undercroft.platformer.prove.hero_moves import LAG, top_speed
from undercroft.platformer.prove.marks import YIELDING, Rows, bit_of, cells_with, rows_of
from undercroft.platformer.prove.phases import Start, Where
from undercroft.platformer.prove.pixel_rows import Frame, Margins, Pixels, both, each, either, without
from undercroft.platformer.terrain import Terrain

_CENTRE: Final = Margins()
#: Each costs a pass over the level. With more, all of each cell is taken to win.
_MOST_GOAL_SHAPES: Final = 100


class ContactMasks:
    """`firm` is the whole solids that stay, and `shifting` every cell that one of the others could be in."""

    #: In the air the model may be this many pixels from the real player. A stride on a floor is this long.
    lag, stride = 0, 1
    #: How far he may walk in a step that takes him up or down a slope.
    slope_reach = 0
    #: Where he is clear of solids; of all that kills as he passes, too; and where he can end a step alive.
    clear: Pixels
    fits: Pixels
    safe: Pixels
    spikes: Pixels
    #: Where he can land, and where a floor bears him: at a run, that may be a little wider.
    floor: Pixels
    footing: Pixels
    water: Pixels
    #: Whatever stops a fall of any length. He moves freely through it.
    holds: Pixels
    starts: dict[Start, Pixels]

    def __init__(self, terrain: Terrain, frame: Frame, body: Body, firm: Rows, shifting: Rows) -> None:
        self.frame, self._terrain, self._body = frame, terrain, body
        self.box = Margins(body.to_right, body.to_left, body.to_bottom, body.to_top)
        self._firm = [self._at_the_join(row) for row in firm] if terrain.wrap else firm
        self._shifting = shifting
        #: The floors from which he may step up or down a slope.
        self.by_slopes = frame.empty
        self._exact: dict[Where, Pixels] = {}

    def _having(self, wanted: int, unwanted: int = 0) -> Rows:
        return rows_of(cells_with(self._terrain, wanted, unwanted), self._terrain.width)

    def _near(self, wanted: int, margins: Margins, unwanted: int = 0) -> Pixels:
        return self.frame.around(self._having(wanted, unwanted), margins)

    def _at_the_join(self, row: int) -> int:
        """With the cells across the join in place of the side walls."""
        across = self._terrain.width * TILE
        row &= bit_of(self._terrain.width) - bit_of(0)
        return row | (row & bit_of(0)) << across | (row & bit_of(self._terrain.width - 1)) >> across

    def _clear_of(self, solids: Pixels) -> Pixels:
        frame, body = self.frame, self._body
        inside = frame.everywhere
        if not frame.wraps:
            inside &= inside << body.to_left & inside >> body.to_right
        bottom = frame.top + self._terrain.height * TILE + body.to_top
        return without([inside] * bottom + [0] * (frame.height - bottom), solids)

    def _lethal_to_pass(self) -> Pixels:
        reach = self.box if self._terrain.touch_kills else _CENTRE
        return self._near(flags.DEADLY, reach, flags.SOLID | flags.SHAPED)

    def _lethal_underfoot(self) -> Pixels:
        to_feet = max(0, self._body.to_bottom - 1)
        return self._near(flags.DEADLY, Margins(up=to_feet, down=-to_feet), flags.SOLID | flags.SHAPED)

    def _bearing(self, margins: Margins) -> Pixels:
        bearing = either(self._firm, self._having(flags.PLATFORM, flags.SHAPED))
        burning = both(self._firm, self._having(flags.DEADLY))
        above = self.box.on_top()
        return without(
            self.frame.around(bearing, margins.on_top()),
            self.frame.around(burning, above._replace(left=0, right=0)),
        )

    def _lay_water(self, in_one_step: int) -> None:
        water = self._having(flags.LIQUID)
        for row in range(1, self._terrain.height + 1):
            water[row] |= self._shifting[row] & water[row - 1]
        self.water = both(self.safe, self.frame.around(water, _CENTRE))
        lake = self._having(flags.LIQUID, flags.SOLID | flags.DEADLY)
        deep = both(lake, _surrounded(either(lake, self._firm)))
        #: Water that no single step leads out of.
        self.deep = self.frame.around(deep, _CENTRE) if in_one_step <= TILE else self.frame.empty

    def _lay_goal(self, on_shifting: Pixels) -> None:
        legs = Margins(up=self._body.to_legs, down=-self._body.to_legs)
        # A solid takes its cell's flags with it when it goes, so a way out in one is none.
        exits = either(self._near(flags.EXIT, legs, flags.SOLID), self._near(flags.EXIT | flags.SHAPED, legs))
        goal = self._having(flags.GOAL)
        if any(without(both(goal, self._having(flags.SOLID, flags.SHAPED)), self._firm)):
            goal = either(goal, self._shifting)
        self.touches_goal = both(self.fits, self._around_goal(goal))
        self.wins = either(both(exits, either(self.footing, on_shifting)), self.touches_goal)

    def _around_goal(self, goal: Rows) -> Pixels:
        whole, parts = goal[:], defaultdict[tuple[int, ...], Rows](lambda: [0] * len(goal))
        for index, shape in self._terrain.goal_parts.items():
            row, column = divmod(index, self._terrain.width)
            parts[shape][row] |= goal[row] & bit_of(column)
            whole[row] &= ~bit_of(column)
        if len(parts) > _MOST_GOAL_SHAPES:
            return self.frame.around(goal, self.box)
        around = (self.frame.around_shape(cells, shape, self.box) for shape, cells in parts.items())
        return reduce(either, around, self.frame.around(whole, self.box))

    def packed(self, wanted: Set[int]) -> PackedMasks:
        """Those that are wanted of the masks that phases name, each widened by the lag."""
        frame = self.frame
        masks = [self.exact(where) if where in wanted else frame.empty for where in Where]
        if self.lag:
            wider = {xs: frame.spread(xs, self.lag, self.lag) for xs in set().union(*masks)}
            masks = [[wider[xs] for xs in mask] if any(mask) else mask for mask in masks]
        return PackedMasks(masks, frame.width, frame.wraps)

    def exact(self, where: Where) -> Pixels:
        """To the very pixel."""
        if where not in self._exact:
            self._exact[where] = self._mask(where)
        return self._exact[where]

    def _mask(self, where: Where) -> Pixels:
        match where:
            case Where.FITS:
                return self.fits
            case Where.GOAL:
                return self.touches_goal
            case Where.ALIVE:
                return self.safe
            case Where.FLYING:
                # A rest in water already allows any speed.
                return without(self.safe, self.water)
            case Where.FLYING_UNSPIKED:
                return without(without(self.safe, self.water), self.spikes)
            case Where.LANDING:
                return self.floor
            case Where.LANDING_UNSPIKED:
                return without(self.floor, self.spikes)
            case Where.CAUGHT:
                return self.holds
        return self._against_solid(where)

    def _against_solid(self, where: Where) -> Pixels:
        return without(without(self.safe, self.water), [0, *self.fits[:-1]])


class CaveHeroMasks(ContactMasks):
    """For the cave game's own hero. A shaped cell bears him anywhere, and never blocks or kills."""

    stride = STRIDE

    def __init__(self, terrain: Terrain, frame: Frame, body: Body, firm: Rows, shifting: Rows) -> None:
        super().__init__(terrain, frame, body, firm, shifting)
        firm, around, running = self._firm, frame.around, self.box.wider(3)
        self.fits = self.clear = self._clear_of(around(firm, self.box))
        self.safe = without(self.fits, either(self._lethal_to_pass(), self._lethal_underfoot()))
        self.spikes = self._near(flags.SPIKED, Margins(3, 4, 3, -7), flags.SOLID)
        self.floor = both(self.safe, self._bearing(self.box))
        self.footing = both(self.safe, self._bearing(running))
        self._lay_water(0)
        shaped = [self._having(flags.SHAPED | flag) for flag in (flags.SOLID, flags.PLATFORM)]
        giving = either(shifting, *shaped)
        spring = self._near(flags.SPRINGY, _CENTRE)
        loose = either(self._near(flags.STICKY, _CENTRE), around(giving, running._replace(up=8, down=9)))
        holds = either(
            loose,
            self.water,
            spring,
            self._near(flags.CLIMBABLE, _CENTRE),
            self._near(flags.CLIMBABLE | flags.PLATFORM, Margins(up=8)),
        )
        if not isinstance(body, LesserBody) or body.grabs:
            holds = either(
                holds,
                self._near(flags.CLINGABLE, Margins(5, 6, -5, 5)),
                around(_ledges(firm, 1), Margins(-9, -4, -5, -7)),
                around(_ledges(firm, -1), Margins(-5, -8, -5, -7)),
            )
        self.holds = both(self.safe, holds)
        self.starts = {Start.SPRING: spring, Start.WATER: self.water, Start.LOOSE: loose}
        self._lay_goal(around(giving, running._replace(up=8, down=-8)))


class HeroMasks(ContactMasks):
    """For a `Hero`. Shapes that stay where they are count pixel by pixel."""

    lag = LAG

    def __init__(self, terrain: Terrain, frame: Frame, body: HeroBody, firm: Rows, shifting: Rows) -> None:
        super().__init__(terrain, frame, body, firm, shifting)
        physics, box, around = body.physics, self.box, frame.around
        self.slope_reach = top_speed(physics)
        self.clear = self._clear_of(self._solids(box))
        self._lay_dangers(physics)
        on_top = box._replace(up=box.up + 1, down=-box.up - 1)
        shaped = either(self._shapes(flags.SOLID, on_top), self._shapes(flags.PLATFORM, on_top))
        self.floor = self.footing = both(self.safe, either(self._bearing(box), shaped))
        reach = box.larger(SLOPE_STEP + 1).wider(self.slope_reach)
        self.by_slopes = both(self.floor, self._near(flags.SHAPED, reach))
        self._lay_water(max(top_speed(physics), -min(physics.arc)))
        if not physics.swims:
            self.water = self.deep = frame.empty
        # On a slope he may step up or down to a block that is a little way off.
        moving = around(shifting, box.larger(SLOPE_STEP + 1 if terrain.shapes else 1))
        loose = either(self._near(flags.STICKY, _CENTRE), moving)
        legs = Margins(up=body.to_legs, down=-body.to_legs)
        spring = both(self._near(flags.SPRINGY, legs), either(self.floor, moving))
        rungs = (
            self._near(flags.CLIMBABLE, Margins(up=box.up + 1, down=box.down))
            if physics.climbs
            else frame.empty
        )
        ledges = either(self._ledges(), moving) if physics.ledge_grab else frame.empty
        self.holds = both(self.safe, either(loose, self.water, spring, rungs, ledges))
        self.starts = {
            Start.FLOOR: either(self.floor, moving),
            Start.SPRING: spring,
            Start.LEDGE: ledges,
            Start.RUNG: rungs,
            Start.WATER: self.water,
            Start.LOOSE: loose,
        }
        self._lay_goal(moving)

    def _lay_dangers(self, physics: Physics) -> None:
        terrain, box = self._terrain, self.box
        passing = self._lethal_to_pass()
        if not physics.swims:
            passing = either(passing, self._near(flags.LIQUID, _CENTRE, flags.SOLID))
        shaped = self._shapes(flags.DEADLY, box if terrain.touch_kills else _CENTRE, flags.SOLID)
        # A block can shove him past a thin shape.
        self.fits = without(self.clear, passing if any(self._shifting) else either(passing, shaped))
        # One step can take him through what kills at his feet, and on up or down a slope.
        underfoot = self.frame.empty if terrain.shapes else self._lethal_underfoot()
        self.safe = without(self.fits, either(shaped, underfoot))
        self.spikes = self._near(flags.SPIKED, box._replace(up=box.up - 4, down=-box.up), flags.SOLID)

    def _solids(self, margins: Margins) -> Pixels:
        return either(self.frame.around(self._firm, margins), self._shapes(flags.SOLID, margins))

    def _shapes(self, flag: int, margins: Margins, unwanted: int = 0) -> Pixels:
        if not self._terrain.shapes:
            return self.frame.empty
        parts = [self.frame.around_shape(*each, margins) for each in self._shaped_cells(flag, unwanted)]
        return either(self.frame.empty, *parts)

    def _shaped_cells(self, flag: int, unwanted: int) -> Iterator[tuple[Rows, tuple[int, ...]]]:
        terrain = self._terrain
        marks = cells_with(terrain, flags.SHAPED | flag, YIELDING | unwanted)
        marked = rows_of(marks, terrain.width)
        for tile in sorted({tile for tile, mark in zip(terrain.cells, marks, strict=True) if mark}):
            own = rows_of(
                terrain.cells.translate(bytes(other == tile for other in range(256))), terrain.width
            )
            lines = range(tile * 2 * TILE, (tile + 1) * 2 * TILE, 2)
            yield (
                both(own, marked),
                tuple(int.from_bytes(terrain.shapes[at : at + 2], "little") for at in lines),
            )

    def _ledges(self) -> Pixels:
        """Where the pixel beside a top corner of his box is the top of a solid."""
        frame, box = self.frame, self.box
        solid = self._solids(_CENTRE)
        tops = without(solid, [frame.everywhere, *solid[:-1]])
        tops = [0] * box.down + tops[: frame.height - box.down]
        return each(lambda xs: xs and frame.spread(xs, box.left + 1, box.right + 1), tops)

    def _against_solid(self, where: Where) -> Pixels:
        frame, body, flying = self.frame, self._body, without(self.safe, self.water)
        if where == Where.UNDER_CEILING:
            return without(flying, [0, *self.clear[:-1]])
        leftward = where in (Where.WALL_TO_LEFT, Where.STOPPED_LEFT)
        # The narrowest hero's centre can be in the last column of pixels.
        side = 0 if frame.wraps or leftward else 1 << frame.width - 1

        def beside(clear: int) -> int:
            return side | frame.spread(frame.everywhere & ~clear, *((0, 1) if leftward else (1, 0)))

        if where in (Where.STOPPED_LEFT, Where.STOPPED_RIGHT):
            return each(beside, self.clear)
        above = max(0, frame.top - body.to_bottom)
        return [0] * above + both(flying, each(beside, self.clear))[above:]


def _surrounded(cells: Rows) -> Rows:
    """Those whose eight neighbours are among them."""
    across = [row & row << TILE & row >> TILE for row in cells]
    return [across[y - 1] & row & across[(y + 1) % len(across)] for y, row in enumerate(across)]


def _ledges(firm: Rows, side: int) -> Rows:
    """The cells from which he could hang on a corner to this side."""
    corners = [row & ~firm[y - 1] for y, row in enumerate(firm[:-1])]
    beside = [row >> TILE if side > 0 else row << TILE for row in corners]
    return [row & ~firm[y - 1] for y, row in enumerate(beside)] + [0]
