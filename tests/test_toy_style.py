"""A third style, whole in this file and offered as another package would offer it, works with the tools."""

import json
import os
from collections import deque
from pathlib import Path

import pytest
from PIL import Image

import undercroft as uc
from tests.command import python, undercroft
from undercroft.batch import load_dataset, search, write_dataset
from undercroft.core.rng import Rng
from undercroft.model.frozen import freeze
from undercroft.model.parts import Entity
from undercroft.model.run import Run
from undercroft.model.seeds import seed_code
from undercroft.model.style import Style
from undercroft.model.tiles import tile_table
from undercroft.packs.kinds import read_kinds

TILES = tile_table("0 . lawn passable \n 1 # hedge solid \n 2 < gate passable \n 3 > arch passable", ())
LAWN, HEDGE, GATE, ARCH = range(4)
#: An input is an index into these.
STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1))
WIDTH, HEIGHT = 11, 7


class GardenRun(Run):
    """Three lawns, each crossed by hedges that have one gap."""

    depths = range(1, 4)

    def __init__(self, seed, options):
        self.seed, self.options = seed, options

    def area(self, depth):
        return "orchard" if depth == 3 else "lawns"

    def level(self, depth):
        self.require_depth(depth)
        rng = Rng(self.seed).fork("garden", depth)
        cells = bytearray([HEDGE] * WIDTH * HEIGHT)
        for x in range(1, WIDTH - 1):
            for y in range(1, HEIGHT - 1) if x % 2 else [1 + rng.below(HEIGHT - 2)]:
                cells[y * WIDTH + x] = LAWN
        cells[WIDTH + 1], cells[-WIDTH - 2] = GATE, ARCH
        rainy = (rng.below(4) == 0 or self.options.force) and not self.options.forbid
        return uc.Level(
            style="garden",
            seed=seed_code(self.seed),
            depth=depth,
            area=self.area(depth),
            options=freeze(self.options.record()),
            features=("rainy",) if rainy else (),
            width=WIDTH,
            height=HEIGHT,
            cells=bytes(cells),
            entrance=(1, 1),
            exit=(WIDTH - 2, HEIGHT - 2),
            entities=tuple(Entity("gnome", "monster", 3 + 2 * n, 3) for n in range(rng.below(4))),
        )


class GardenStyle(Style):
    name = "garden"
    tiles = TILES
    features = ("rainy",)
    options = ("force", "forbid")
    kinds = read_kinds({"monster": {"gnome": {}}})

    def run(self, seed, options, pack):
        return GardenRun(seed, options)

    def prove(self, level):
        ways, waiting = {level.entrance: ()}, deque([level.entrance])
        while waiting:
            x, y = here = waiting.popleft()
            for move, (dx, dy) in enumerate(STEPS):
                if (there := (x + dx, y + dy)) not in ways and level.tile_at(*there).id != HEDGE:
                    ways[there] = (*ways[here], (move, there))
                    waiting.append(there)
        if level.exit not in ways:
            return uc.Proof(status="impossible", reason="a hedge is in the way", reached=frozenset(ways))
        inputs, route = zip(*ways[level.exit], strict=True)
        return uc.Proof(status="finishable", reason="a stroll", inputs=inputs, route=(level.entrance, *route))


GARDEN = GardenStyle()


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    info = tmp_path / "site/garden-1.0.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: garden\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(f"[undercroft.styles]\ngarden = {__name__}:GARDEN\n")
    monkeypatch.syspath_prepend(info.parent)
    paths = [info.parent, Path(__file__).parents[1], *filter(None, [os.environ.get("PYTHONPATH")])]
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(map(str, paths)))
    monkeypatch.chdir(tmp_path)


def test_it_is_generated_with_its_own_options_and_no_others():
    assert list(uc.generate_run("garden", 7)) == [uc.generate("garden", 7, depth) for depth in (1, 2, 3)]
    assert uc.generate("garden", 7, force="rainy").features == ("rainy",)
    with pytest.raises(uc.UndercroftError, match="does not take the option 'size'"):
        uc.generate("garden", 7, size=3)
    with pytest.raises(uc.UndercroftError, match="from 1 to 3"):
        uc.generate("garden", 7, 4)
    with pytest.raises(uc.UndercroftError, match="Did you mean 'garden'"):
        uc.generate("gardn", 7)


def test_it_is_proved_by_its_own_prover():
    level = uc.generate("garden", 7)
    proof = uc.prove(level)
    assert (proof.status, proof.route[-1]) == ("finishable", level.exit)
    overgrown = level.__replace__(cells=level.cells.replace(bytes([LAWN]), bytes([HEDGE])), entities=())
    assert uc.prove(overgrown).status == "impossible"


@pytest.mark.parametrize("extension", ["json", "tmx", "tmj", "ldtk"])
def test_it_is_saved_and_loaded(extension):
    level = next(level for level in uc.generate_run("garden", 7, force="rainy") if level.entities)
    level.save(f"level.{extension}")
    assert uc.load(f"level.{extension}") == level


def test_it_is_drawn():
    level = uc.generate("garden", 7)
    assert f"\n{'#' * WIDTH}\n#<" in str(level)
    picture = level.picture()
    assert picture.size == (16 * WIDTH, 16 * HEIGHT)
    assert picture.getpixel((8, 8)) != picture.getpixel((24, 40)), "a hedge looks like a lawn"
    assert level.picture(proof=uc.prove(level)).tobytes() != picture.tobytes()


@pytest.mark.parametrize("jobs", [1, 2])
def test_it_is_searched(jobs):
    orchards = [uc.generate("garden", seed, 3) for seed in range(80)]
    wanted = [
        level.seed
        for level in orchards
        if level.features and len(level.entities) >= 2 and len(uc.prove(level).inputs) > 14
    ]
    where = "orchard and rainy and count(gnome) >= 2 and walk > 14"
    assert wanted and [match.seed for match in search("garden", where, seeds=range(80), jobs=jobs)] == wanted


def test_it_makes_a_data_set():
    write_dataset("garden", range(3), "set")
    levels = [level for seed in range(3) for level in uc.generate_run("garden", seed)]
    examples = [(example.level, example.inputs) for example in load_dataset("set")]
    assert examples == [(level, uc.prove(level).inputs) for level in levels]


def test_the_command_takes_it():
    level = uc.generate("garden", 7, 2)
    chosen = "generate", "garden", "--seed", 7, "--depth", 2
    assert python("-m", "undercroft", *chosen) == (0, f"{level}\n", "")
    assert undercroft(*chosen, "-o", "a.json").code == 0 and uc.load("a.json") == level
    assert "a stroll" in undercroft("prove", "a.json").out
    assert undercroft("convert", "a.json", "a.png").code == 0
    with Image.open("a.png") as picture:
        assert picture.width >= 16 * WIDTH
    found = undercroft("search", "garden", "--where", "rainy", "--seeds", "0-19", "--jobs", 2)
    assert found.out.splitlines() == list(map(str, search("garden", "rainy", seeds=range(20)))) != []
    groups = json.loads(undercroft("stats", "garden", "--seeds", "1-5", "--json").out)["groups"]
    assert {name: group["levels"] for name, group in groups.items()} == {"lawns": 10, "orchard": 5}
    assert "has no window" in undercroft("play", "garden").err
