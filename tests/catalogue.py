"""The fingerprints of a fixed set of levels and their proofs, which pin what a seed gives.

After a change that is meant to alter levels, raise `GENERATOR` in `model/versions.py` and write them again:

    .venv/bin/python -m tests.catalogue > tests/catalogue.txt
"""

from hashlib import blake2b
from itertools import chain, combinations
from pathlib import Path

import undercroft as uc
from undercroft.games.caves.style import CAVES
from undercroft.games.dungeon.style import DUNGEON

BLANK_PACK = Path(__file__).parent / "fixtures" / "packs" / "version-1-blank"
SPECIAL_CAVES = {
    "snake_pit": 3,
    "moai": 11,
    "alien_ship": 11,
    "yeti_lair": 11,
    "sacrifice_pit": 14,
    "city_of_gold": 15,
}


def first_levels():
    """With the options of generator 1."""
    for seed in (0, 42, "ZZZ-ZZZ-ZZZ"):
        yield from uc.generate_run("dungeon", seed)
    yield from uc.generate_run("dungeon", "the mine", branch=1)
    for depth, feeling in zip((2, 7, 12, 17, 22, 9, 14), DUNGEON.features, strict=True):
        yield uc.generate("dungeon", 1, depth, force=feeling)
    player = uc.History(rose=True, remains=8, imp_quest=True, lore_pages_found={"prison": 3})
    for depth in (8, 15, 20):
        yield uc.generate("dungeon", 2, depth, challenges=DUNGEON.challenges, history=player)
    yield uc.generate("dungeon", 3, 13, size=20)

    for seed in (0, 42):
        yield from uc.generate_run("caves", seed)
    for feature in CAVES.features:
        yield uc.generate("caves", 1, SPECIAL_CAVES.get(feature, 7), force=feature)
    player = uc.History(start=5, hidden_door=True, gold_door=True, hedjet=True, wanted=True, times={13: 65})
    yield from uc.generate_run("caves", 2, history=player)
    yield uc.generate("caves", 3, 6, size=(6, 5))


def second_levels():
    """With the options that came with generator 2."""
    yield uc.generate("dungeon", 4, 7, locks=2)
    links = [list(pair) for pair in combinations("abcd", 2)]
    yield uc.generate("dungeon", 4, 2, graph={"entrance": "a", "exit": "d", "links": links})
    yield uc.generate("dungeon", 4, 12, diagonals=False)
    yield uc.generate("caves", 4, 2, size=(6, 1), direction="right")
    yield uc.generate("caves", 4, 6, direction="up")
    yield uc.generate("caves", 4, 13, hero=uc.Hero(jump_height=2.2, jump_distance=4.2, height=1.8))
    for style in ("caves", "dungeon"):
        yield uc.generate(style, 4, 3, difficulty=0.6)
        yield uc.generate(style, 4, pack=BLANK_PACK)


def catalogue():
    lines = [f"generator {uc.generate('dungeon', 0).generator}"]
    for level in chain(first_levels(), second_levels()):
        proof = blake2b(repr([int(step) for step in uc.prove(level).inputs]).encode(), digest_size=4)
        about = f"{level.style} {level.seed} {level.depth:2}.{level.branch} {level.width}x{level.height}"
        lines.append(f"{about} {level.fingerprint} {proof.hexdigest()} {' '.join(level.features)}".rstrip())
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    print(catalogue(), end="")
