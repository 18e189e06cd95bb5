from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.batch.searching.test_allotment import WAYS
from tests.games.dungeon.generate.floors import scene
from undercroft.batch import search
from undercroft.batch.analysis import LockedItems
from undercroft.batch.searching.allotment import allot_with_keys
from undercroft.games.dungeon.crystal_loot import crystal_locks


def test_one_key_opens_one_chest_of_a_vault_and_another_floor_has_its_own():
    wand, ring = "wand(heap = crystal_chest)", "ring(heap = crystal_chest)"
    assert not list(search("dungeon", f"{wand} and {ring}", seeds=range(12, 13)))
    (match,) = search("dungeon", [wand, ring], seeds=range(12, 13))
    assert sorted(match.depths) == [3, 13]


def test_a_closet_behind_another_takes_both_doors():
    locks = crystal_locks(scene("########## #$C<cC$C$# ##########"))
    assert locks == LockedItems(1, {0: {12}, 2: {15}, 3: {15, 17}})


LOCKS = st.builds(
    LockedItems,
    st.integers(0, 2),
    st.dictionaries(st.integers(0, 2), st.frozensets(st.integers(0, 3), max_size=2)),
)


@settings(max_examples=300)
@given(st.lists(st.lists(WAYS, min_size=1, max_size=2), min_size=1, max_size=3), LOCKS, LOCKS)
def test_it_agrees_with_trying_everything(conditions, first, second):
    locks = {1: first, 2: second}

    def can_be_had(items):
        opened = {(depth, lock) for depth, index in items for lock in locks[depth].before.get(index, ())}
        enough = all(sum(at == depth for at, _ in opened) <= locks[depth].keys for depth in locks)
        return enough and len(set(items)) == len(items)

    possible = any(
        can_be_had(items)
        for ways in product(*conditions)
        for items in product(*(claim for each in ways for claim in each.claims))
    )
    shares = allot_with_keys(conditions, locks)
    assert (shares is not None) == possible
    assert can_be_had([item for share in shares or () for item in share.items])
