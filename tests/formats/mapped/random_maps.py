"""Random maps of thin walls, thin floors, slopes and part-tiles, judged by their own pixels.

What a flood of the open pixels never gets to is sealed off. What lies along a clear floor is in reach.
"""

import random
import warnings
from typing import NamedTuple

from PIL import Image, ImageDraw

import undercroft as uc
from tests.formats.mapped.maps import objects, tiles, write

COLUMNS, ROWS, SIDE = 8, 5, 32
WIDTH, HEIGHT = COLUMNS * SIDE, ROWS * SIDE
#: A column is kept empty, so that a flood does not run from one row into the next.
STRIDE = WIDTH + 8
OUTLINES = {
    "#": [(0, 0), (31, 0), (31, 31), (0, 31)],
    "_": [(0, 16), (31, 16), (31, 31), (0, 31)],
    "|": [(16, 0), (31, 0), (31, 31), (16, 31)],
    "/": [(0, 31), (31, 31), (31, 0)],
    "\\": [(0, 0), (0, 31), (31, 31)],
    "7": [(0, 0), (31, 0), (31, 31)],
}
#: In the map's pixels, what is lost by keeping shapes to a sixteenth of a cell.
ROUNDING = 2


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def pixels(self, margin=0):
        left, right = max(0, self.x - margin), min(WIDTH, self.x + max(1, self.width) + margin)
        rows = range(max(0, self.y - margin), min(HEIGHT, self.y + max(1, self.height) + margin))
        return sum(((1 << right) - (1 << left)) << y * STRIDE for y in rows) if left < right else 0

    def middle(self):
        return Box(self.x + self.width // 2, self.y + self.height // 2, 0, 0)


EVERYWHERE = Box(0, 0, WIDTH, HEIGHT).pixels()


def flood(seed, room):
    while (more := (seed | seed << 1 | seed >> 1 | seed << STRIDE | seed >> STRIDE) & room) != seed:
        seed = more
    return seed


class RandomMap:
    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        inner = ["".join(rng.choices([".", *OUTLINES], [90, *[1] * 6], k=COLUMNS)) for _ in range(ROWS - 2)]
        self.rows = ["#" * COLUMNS, *inner, "#" * COLUMNS]
        self.hero = self._hero()
        self.walls, self.wires, self.slopes = [], [], []
        for _ in range(rng.randint(1, 3)):
            self._add_barrier()
        self.solid = self._painted()
        self.barriers = self.solid | sum_of(self.wires)
        self.start = self._start()
        self.goal, *self.coins = (self._prize() for _ in range(5))

    def _hero(self):
        rng = self.rng
        return rng.random() < 0.9 and uc.Hero(
            jump_height=rng.choice([0.5, 1.2, 3]),
            jump_distance=3,
            speed=rng.choice([4, 8, 16]),
            width=rng.choice([0.1, 0.3, 0.5, 0.75, 1.2]),
            height=rng.choice([0.1, 0.3, 0.5, 0.9, 1.3]),
            ledge_grab=rng.random() < 0.2,
            dash=rng.choice([0, 0, 0, 2]),
        )

    def _add_barrier(self):
        rng = self.rng
        x, y, thick = (
            rng.randrange(20, WIDTH - 20),
            rng.randrange(40, HEIGHT - 36),
            rng.choice([1, 2, 4, 9, 20]),
        )
        match rng.choice(["wall", "wall", "wall", "floor", "floor", "slope", "slope", "wire"]):
            case "wall":
                self.walls.append(Box(x, 0, thick, HEIGHT))
            case "floor":
                self.walls.append(Box(0, y, WIDTH, thick))
            case "wire":
                self.wires.append(Box(x, 0, thick, HEIGHT))
            case "slope":
                foot, thick = x + rng.randint(-240, 240), thick + 4
                self.slopes.append([(x, 0), (x + thick, 0), (foot + thick, HEIGHT), (foot, HEIGHT)])

    def _painted(self):
        image = Image.new("1", (STRIDE, HEIGHT))
        pen = ImageDraw.Draw(image)
        for row, letters in enumerate(self.rows):
            for column, letter in enumerate(letters):
                if outline := OUTLINES.get(letter):
                    pen.polygon([(column * SIDE + x, row * SIDE + y) for x, y in outline], 1)
        for corners in self.slopes:
            pen.polygon([(x - 0.5, y - 0.5) for x, y in corners], 1)
        return int.from_bytes(image.tobytes("raw", "1;R"), "little") & EVERYWHERE | sum_of(self.walls)

    def _near_a_barrier(self):
        """A box, or a point, that is mostly within half a cell of something thin."""
        rng, thin = self.rng, self.barriers & Box(0, SIDE, WIDTH, HEIGHT - 2 * SIDE).pixels()
        width, height = rng.choice([(0, 0), (0, 0), (6, 6), (12, 12), (16, 28), (32, 32), (40, 50)])
        for _ in range(rng.choice([1, 20, 20])):
            x, y = rng.randrange(WIDTH), rng.randrange(SIDE, HEIGHT - SIDE)
            if Box(x, y, 0, 0).pixels(12) & thin:
                break
        return Box(x - width // 2, y - height // 2, width, height)

    def _dropped(self, box):
        while not Box(box.middle().x, box.y + box.height, 0, 0).pixels() & self.solid and box.y < HEIGHT:
            box = box._replace(y=box.y + 1)
        return box

    def _start(self):
        while True:
            box = self._near_a_barrier()
            box = self._dropped(box) if self.rng.random() < 0.7 else box
            #: A pixel that is clearly on his side. A point may lie on the ground.
            self.home = box.middle()._replace(y=box.middle().y - (ROUNDING + 1) * (not box.height))
            if not self.home.pixels(ROUNDING) & self.barriers:
                return box

    def _prize(self):
        box = self._near_a_barrier()
        return self._dropped(box) if self.rng.random() < 0.5 and box.height else box

    def load(self, path):
        slopes = [{"polygon": [{"x": x, "y": y} for x, y in corners]} for corners in self.slopes]
        things = {"Start": [self.start], "Goal": [self.goal], "Wires": self.wires}
        things |= {f"Coin{number}": [coin] for number, coin in enumerate(self.coins)}
        layers = [objects(name, *(box._asdict() for box in boxes)) for name, boxes in things.items()]
        walls = objects("Walls", *(box._asdict() for box in self.walls), *slopes)
        mapping = {"solid": ["Main", "Walls"], "deadly": "Wires", "start": "Start", "goal": "Goal"}
        mapping["pickups"] = [name for name in things if name.startswith("Coin")]
        with warnings.catch_warnings(action="ignore"):
            return uc.load(write(path, tiles("Main", *self.rows), walls, *layers), mapping=mapping)

    def is_sealed_off(self, prize, inside):
        # A point that is just within the ground counts as lying on it.
        is_sunk = not prize.width and prize.pixels(ROUNDING) & self.barriers
        return (
            not prize.pixels(4 * ROUNDING if is_sunk else ROUNDING * bool(prize.pixels(1) & self.barriers))
            & inside
        )

    def is_in_the_open(self, prize):
        """Whether he would come to its middle by walking along a level floor from the start."""
        width, height = (self.hero.width, self.hero.height) if self.hero else (0.625, 1)
        half, tall = round(width * SIDE / 2) + ROUNDING, round(height * SIDE)
        here, there, floor = self.start.middle().x, prize.middle(), self.start.y + self.start.height
        left, right = (here - half, there.x + 3) if here < there.x else (there.x - 3, here + half)
        left, right = min(left, here - half), max(right, here + half)
        way = Box(left, floor - tall - ROUNDING, right - left, tall + ROUNDING)
        ground = Box(left, floor, right - left, 1).pixels()
        is_clear = left >= 0 and right <= WIDTH and not way.pixels() & self.barriers
        return is_clear and ground & self.solid == ground and floor - tall + ROUNDING <= there.y < floor

    def findings(self, path):
        """For the goal and each coin: its name, what the pixels say if anything, and the verdict."""
        self.level = level = self.load(path)
        report = uc.check(level, hero=self.hero or None)
        inside = flood(self.home.pixels(), EVERYWHERE & ~self.barriers)
        missed = {each.kind: each.status for each in report.unreachable}
        verdicts = [("Goal", self.goal, report.proof.status)]
        verdicts += [
            (f"Coin{n}", coin, missed.get(f"Coin{n}", "finishable")) for n, coin in enumerate(self.coins)
        ]
        kinds = {"Goal", *(entity.kind for entity in level.entities)}
        for name, prize, verdict in verdicts:
            is_open = self.is_in_the_open(prize)
            if name in kinds:
                yield name, "sealed" if self.is_sealed_off(prize, inside) else "open" * is_open, verdict


def sum_of(boxes):
    total = 0
    for box in boxes:
        total |= box.pixels()
    return total
