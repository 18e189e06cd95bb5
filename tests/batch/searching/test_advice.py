"""What a mistaken expression is told to say instead."""

import pytest

import undercroft as uc
from undercroft.batch import search


@pytest.mark.parametrize(
    ("where", "advice"),
    [
        ("chest", "item(heap == chest)"),
        ("count(locked_chest) > 1", "item(heap == locked_chest)"),
        ("proof steps > 3", "'proof_steps'"),
        ("steps > 3", "'proof_steps'"),
        ("3 < steps", "'proof_steps'"),
        ("wand+2 and not cursed", "wand+2(not cursed)"),
        ("weapon(cursed) and tier >= 4", "weapon(cursed, tier >= 4)"),
        ("cursed", "item(cursed)"),
    ],
)
def test_the_error_shows_what_to_write(where, advice):
    with pytest.raises(uc.UndercroftError) as caught:
        search("dungeon", where)
    assert advice in str(caught.value).splitlines()[0]


def test_walk_length_is_another_name_for_walk():
    one, other = (
        list(search("dungeon", f"{name} > 30", seeds=range(12), depth=1)) for name in ("walk", "walk_length")
    )
    assert 0 < len(one) < 12 and list(map(str, one)) == list(map(str, other))
