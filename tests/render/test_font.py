import pytest

from undercroft.render.font import ACCENT_ROOM, text_image, text_width

PRINTABLE = [chr(code) for code in range(32, 127)]
BEYOND_ASCII = [chr(code) for code in range(0xA0, 0x180)]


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
    assert text_image("☃\t") == text_image("☃☃") != text_image("☃é")
    assert text_image("").getbbox() is None


@pytest.mark.parametrize("small", [False, True])
def test_every_latin_letter_has_a_look_of_its_own(small):
    def look(letter):
        return text_image(f"{letter}é", small=small).tobytes()

    assert look("?") not in map(look, BEYOND_ASCII)
    owners = {}
    # The Icelandic and the Croatian capital are one shape.
    for letter in filter(str.isalpha, {*PRINTABLE, *BEYOND_ASCII} - {"Đ"}):
        assert owners.setdefault(look(letter), letter) == letter


def test_an_accent_leaves_its_letter_whole_and_may_be_written_after_it():
    assert text_image("É").crop((0, ACCENT_ROOM, 8, ACCENT_ROOM + 8)) == text_image("E")
    assert text_image("E\u0301") == text_image("É")
    assert {text_width(letter) for letter in BEYOND_ASCII} == {8}
