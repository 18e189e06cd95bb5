import pytest

from undercroft.render.font import text_image, text_width

PRINTABLE = [chr(code) for code in range(32, 127)]


@pytest.mark.parametrize("small", [False, True])
def test_no_two_characters_look_alike(small):
    owners = {}
    for letter in PRINTABLE:
        assert owners.setdefault(text_image(letter, small=small).tobytes(), letter) == letter


def test_forty_large_letters_span_the_view():
    assert {text_image(letter * 40).size for letter in PRINTABLE} == {(320, 8)}


def test_text_has_one_colour_on_a_clear_ground():
    colours = {colour for _, colour in text_image("Hi", "#ff0000").getcolors()}
    assert colours == {(0, 0, 0, 0), (255, 0, 0, 255)}


def test_lines_stack_and_the_longest_sets_the_width():
    assert text_image("a\nlonger", small=True).size == (text_width("longer", small=True), 14)


def test_strange_characters_and_empty_text_can_be_drawn():
    assert text_image("é\t") == text_image("??")
    assert text_image("").getbbox() is None
