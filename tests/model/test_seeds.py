import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import undercroft as uc
from undercroft.model.seeds import SEED_COUNT, parse_seed, pick_seed, seed_code


@given(st.integers(0, SEED_COUNT - 1))
def test_seed_to_code_to_seed_is_the_identity(seed):
    code = seed_code(seed)
    assert parse_seed(code) == parse_seed(code.lower()) == parse_seed(str(seed)) == seed


def test_picked_seeds_differ_and_have_no_vowels():
    codes = {pick_seed() for _ in range(200)}
    assert len(codes) == 200 and not set("AEIOU").intersection("".join(codes))


@pytest.mark.parametrize(
    ("given_", "code"),
    [
        (1, "AAA-AAA-AAB"),
        (np.int64(1000003), "AAA-ACE-XHR"),
        (-1, "ZZZ-ZZZ-ZZZ"),
        (SEED_COUNT + 1, "AAA-AAA-AAB"),
        (" 1 000 003 ", "AAA-ACE-XHR"),
        ("AAA ACE XHR", "AAA-ACE-XHR"),
        ("aAa-aCe-xHr", "AAA-ACE-XHR"),
        ("ab", seed_code(97 * 31 + 98)),
    ],
)
def test_ways_of_writing_a_seed(given_, code):
    assert seed_code(parse_seed(given_)) == code


@given(st.text(min_size=1).filter(str.strip))
def test_any_text_is_a_seed(text):
    assert 0 <= parse_seed(text) < SEED_COUNT


@pytest.mark.parametrize("seed", ["", "  ", None, 1.5, True, b"42"])
def test_what_is_no_seed_is_refused(seed):
    with pytest.raises(uc.UndercroftError, match="seed"):
        uc.generate("dungeon", seed)
