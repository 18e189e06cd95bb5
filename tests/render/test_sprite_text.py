import pytest

from undercroft.model.errors import UndercroftError
from undercroft.render.sprite_text import read_sprites


def read(text):
    return read_sprites([("art.txt", text)], ".abc")


def test_sprites_may_be_drawn_side_by_side():
    assert read("# Two\n== one two\nab  c\n\n.a  b") == {"one": ("ab", ".a"), "two": ("c", "b")}


@pytest.mark.parametrize("swaps", ["a>b b>a", "ab>ba"])
def test_swaps_are_made_at_once(swaps):
    assert read(f"== one\nabc\n== two = one {swaps}")["two"] == ("bac",)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("ab", "line 1: these pixels have no"),
        ("==", "line 1: write '== name'"),
        ("== one =", "line 1: write '== name'"),
        ("== one", "line 1: the sprite 'one' ends with no pixels"),
        ("== one\nab\na", "line 3: this row of 'one' has 1 pixels"),
        ("== one\nax", "line 2: 'x' is not in the palette"),
        ("== one two\nab", "line 2: this line has rows for 1 sprites, not 2"),
        ("== two = one", "line 1: no sprite 'one'"),
        ("== one\na\n== two = one ab>c", "line 3: 'ab>c' is not a swap"),
        ("== one\na\n== two = one a>x", "line 3: 'x' is not in the palette"),
        ("== one\na\n== two = one\na", "line 4: these pixels have no"),
    ],
)
def test_a_fault_is_named_with_its_line(text, message):
    with pytest.raises(UndercroftError, match=f"art.txt, {message}"):
        read(text)
