from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from undercroft.batch.searching.allotment import Share, Way, allot


def way(depth, *claims):
    return Way(depth, tuple(tuple((depth, index) for index in sorted(claim)) for claim in claims))


def test_a_loose_requirement_gives_way_to_a_strict_one():
    assert allot([[way(3, {0, 1})], [way(3, {0})]]) == [Share(3, ((3, 1),)), Share(3, ((3, 0),))]


def test_a_condition_moves_to_another_level_to_free_an_item():
    pair = [way(1, {0}, {1}), way(2, {0}, {1})]
    assert [share.depth for share in allot([pair, [way(1, {0}, {2})]])] == [2, 1]


def test_many_alike_requirements_with_one_item_too_few_are_refused():
    """Trying every order of them would not end."""
    assert allot([[way(depth, {0}) for depth in range(15)]] * 16) is None
    assert allot([[way(depth, {0, 1, 2}, {0, 1, 2}) for depth in range(7)]] * 8) is None


WAYS = st.builds(
    lambda depth, claims: way(depth, *claims),
    st.integers(1, 2),
    st.lists(st.sets(st.integers(0, 2), min_size=1), max_size=2),
)


@settings(max_examples=200)
@given(st.lists(st.lists(WAYS, min_size=1, max_size=2), min_size=1, max_size=4))
def test_it_agrees_with_trying_everything(conditions):
    possible = any(
        len(set(items)) == len(items)
        for ways in product(*conditions)
        for items in product(*(claim for each in ways for claim in each.claims))
    )
    shares = allot(conditions)
    assert (shares is not None) == possible
    if shares:
        items = [item for share in shares for item in share.items]
        assert len(set(items)) == len(items)
        for share, ways in zip(shares, conditions, strict=True):
            assert any(each.depth == share.depth and share.items in product(*each.claims) for each in ways)
