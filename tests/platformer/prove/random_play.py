"""Random heroes on random terrain under random rules, and play that spreads over all that they can reach."""

from typing import NamedTuple

from tests.drawing import drawn_level
from undercroft import Hero, Rules
from undercroft.core.rng import Rng
from undercroft.games.caves.play.ground import terrain_of
from undercroft.platformer.buttons import DASH, DOWN, JUMP, LEFT, RIGHT, RUN, UP
from undercroft.platformer.events import EXITED
from undercroft.platformer.ground import body_at

#: One or two things at a time, since a level that has everything lets the model go everywhere.
THEMES = ["#", "#", "L", "^", "HP", "-|", "~", "~u", "w", "u", "T", "B", "F", "_", "I", "B~", "BF_", "uw"]
THEMES += ["%", "%=", "%;", "L%", "%B", "=L-"]
SLOPE = tuple(0xFFFF << 15 - y & 0xFFFF for y in range(16))
SHAPES = [
    SLOPE,
    tuple((2 << y) - 1 for y in range(16)),
    (0,) * 8 + (0xFFFF,) * 8,
    (0xFFFF,) * 5 + (0,) * 11,
    (0,) * 13 + (0xFFFF,) * 3,
    (0x03C0,) * 16,
]


def random_hero(rng):
    speed = rng.pick([0.7, 3, 5.3, 8, 8, 8.1, 11.7, 19, 45])
    return Hero(
        jump_height=rng.between(3, 36) / 10,
        jump_distance=min(rng.between(5, 60) / 10, 2 * speed),
        speed=speed,
        width=rng.pick([0.1, 0.5, 0.75, 0.75, 1, 1.3, 2.2]),
        height=rng.pick([0.1, 0.5, 0.9, 0.9, 1, 1.7, 2.6]),
        run_up=rng.pick([0, 0, 0.2, 0.6]),
        air_control=rng.pick([1, 1, 0.4, 0]),
        variable_jump=rng.one_in(2),
        coyote_time=rng.pick([0, 0, 0.1, 0.4]),
        air_jumps=rng.pick([0, 0, 0, 1, 2]),
        dash=rng.pick([0, 0, 0, 1.3, 3]),
        wall_jump=rng.one_in(3),
        ledge_grab=rng.one_in(3),
        climbs=not rng.one_in(4),
        swims=not rng.one_in(4),
        safe_fall=rng.pick([None, None, 1.5, 4]),
    )


def random_level(seed):
    """One in five is for the cave game's own hero."""
    rng = Rng(seed)
    theme, width, height = THEMES[seed % len(THEMES)], rng.between(9, 22), rng.between(8, 16)
    rarity = rng.pick([5, 9, 20])
    cells = [["#" if rng.one_in(rarity) else "." for _ in range(width)] for _ in range(height)]
    if rng.one_in(2):
        cells[-1] = [rng.pick("####" + theme) for _ in range(width)]
    for _ in range(8):
        left, top, glyph = rng.below(width), rng.below(height - 1), rng.pick(theme)
        across, down = (rng.between(1, 4), rng.between(1, 4)) if glyph == "~" else (rng.between(1, 2), 1)
        for x in range(left, min(width, left + across)):
            for y in range(top, min(height - 1, top + down)):
                cells[y][x], cells[y + 1][x] = glyph, rng.pick(["#", "#", glyph])
    goal = rng.below(width), rng.below(height)
    cells[goal[1]][goal[0]] = ">"
    x, y = rng.between(1, width - 2), rng.between(2, height - 2)
    for row in cells[y - 2 : y + 1]:
        row[x - 1 : x + 2] = "..."
    cells[y][x], cells[y + 1][x] = "<", rng.pick("######.")
    shaped = ["earth", "stone", "leaves", *["lava"] * rng.below(2)] if set(theme) & set("%=") else []
    rules = Rules(
        hero=None if rng.one_in(5) else random_hero(rng),
        goal=(goal,) * rng.below(2),
        open_top=rng.one_in(2),
        wrap=rng.one_in(4),
        touch_kills=rng.one_in(2),
        shapes={name: rng.pick(SHAPES) for name in shaped},
    )
    picture = " ".join("".join(row) for row in cells)
    return drawn_level("caves", picture, {"w": ("web", "prop", {}, ".")}, rules=rules)


def start_of(level):
    terrain = terrain_of(level)
    return terrain, body_at(level.entrance, level.rules.hero, terrain)


class Moment(NamedTuple):
    """A state of play, which the next step changes, and the one from which its bout began."""

    terrain: object
    body: object
    earlier: "Moment | None"

    @property
    def won(self):
        return bool(self.body.events & EXITED)


def play(terrain, body, rng, bouts):
    """Every state in which he is unhurt.

    Each bout goes on from a state that was the first in its place, so play spreads out. Half are greedy: they
    start from one of the latest, and hold a direction and Jump for long, which finds the limits of his reach.
    """
    saved, places = [Moment(terrain, body, None)], set()
    for _ in range(bouts):
        greedy = rng.one_in(2)
        start = rng.pick(saved[-12:] if greedy and rng.one_in(2) else saved)
        terrain, body = start.terrain.copy(), start.body.copy()
        buttons = body.held
        for step in range(50):
            if not step or rng.one_in(25 if greedy else 5):
                steering = rng.pick([0, LEFT, RIGHT, LEFT, RIGHT]) | rng.pick([0, 0, 0, UP, UP, DOWN])
                buttons = buttons & JUMP | steering | rng.pick([0, RUN, RUN])
            buttons ^= JUMP if rng.one_in(14 if greedy and buttons & JUMP else 4) else 0
            body.step(terrain, buttons | (DASH if rng.one_in(20) else 0))
            if body.harm:
                break
            yield Moment(terrain, body, start)
            if body.events & EXITED:
                break
            place = body.x // 6, body.y // 6, body.mode, len(terrain.changed)
            if place not in places:
                places.add(place)
                saved.append(Moment(terrain.copy(), body.copy(), start))
