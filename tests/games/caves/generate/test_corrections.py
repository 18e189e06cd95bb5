"""Who must, and who must not, be on a level."""

import pytest

import undercroft as uc
from tests.games.caves.generate.levels import find, has, levels

#: For each feature, a depth that can have it, and what it is asked for. Any of a tuple's kinds will do.
CONTENTS = {
    "dark": (3, ["flare_crate"]),
    "snake_pit": (2, ["snake", "mattock"]),
    "flooded": (6, ["megamouth"]),
    "graveyard": (6, [("zombie", "vampire")]),
    "black_market": (7, ["ankh"]),
    "moai": (10, ["moai", "hedjet", "moai_door"]),
    "alien_ship": (10, ["alien_boss", "jetpack"]),
    "yeti_lair": (10, ["yeti_king", "yeti"]),
    "sacrifice_pit": (14, ["damsel", "idol"]),
    "city_of_gold": (15, ["statue"]),
    "shop": (7, ["shopkeeper"]),
    "altar": (11, ["altar"]),
    "idol": (6, [("idol", "crystal_skull")]),
}


@pytest.mark.parametrize("size", [None, (2, 3)])
@pytest.mark.parametrize("feature", CONTENTS)
def test_a_forced_feature_has_its_contents(feature, size):
    depth, contents = CONTENTS[feature]
    for seed in range(40, 50):
        level = uc.generate("caves", seed, depth, force=feature, size=size)
        for kinds in contents:
            assert find(level, *([kinds] if isinstance(kinds, str) else kinds)), (seed, kinds)


def test_a_king_with_no_hall_stands_in_the_open():
    level = uc.generate("caves", 47, 10, force="yeti_lair")
    [king] = find(level, "yeti_king")
    assert "kings_hall" not in [room.kind for room in level.rooms]
    for x in (king.x, king.x + 1):
        assert [has(level, "solid", x, king.y + down) for down in range(3)] == [False, False, True]


def test_no_man_trap_is_on_or_beside_a_damsel():
    known = [uc.generate("caves", seed, depth) for seed, depth in ((18, 6), (77, 8), (33, 6), (63, 7))]
    assert all(find(level, "damsel") for level in known)
    for level in (*known, *levels()):
        for her in find(level, "damsel"):
            assert not [it for it in find(level, "mantrap") if it.y == her.y and abs(it.x - her.x) <= 1]
