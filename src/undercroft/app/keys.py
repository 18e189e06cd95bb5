"""Which key was pressed, on any keyboard layout.

A Latin letter is the key that bears it, wherever that lies, so that a prompt's "Z" is always true. Any other
key that writes also answers to the name of its place on a US keyboard. That gives Russian and Greek keys the
Latin letters that are printed on them too, and German and French ones the brackets and digits that they hide.
"""

import unicodedata
from collections.abc import Callable
from contextlib import suppress
from string import ascii_lowercase
from typing import Final, NamedTuple, Self

import pygame

COMMAND_KEYS: Final = pygame.KMOD_CTRL | pygame.KMOD_GUI

#: What a US keyboard has at each scancode.
PLACES: Final = {
    **dict(enumerate(ascii_lowercase + "1234567890", pygame.KSCAN_A)),
    **dict(enumerate("-=[]\\\\;'`,./", pygame.KSCAN_MINUS)),
}
#: By label and place, a sign that is printed on a key above its label: the French full stop.
UPPER_SIGNS: Final = {(";", ","): "."}
#: Keys that a prompt calls by another name: the one printed on them, or a word for a sign of a few pixels.
SPOKEN: Final = {"return": "enter", ".": "full stop", ",": "comma"}
#: Unicode's other alphabets start here, with Greek.
END_OF_LATIN: Final = "\u0370"


class Key(NamedTuple):
    #: Its name in the layout that is in use.
    label: str
    #: Its other name, or nothing if it has none.
    place: str
    #: "ctrl+", "shift+", both in that order, or nothing.
    modifiers: str

    @classmethod
    def of(cls, event: pygame.Event) -> Self:
        label = pygame.key.name(event.key, use_compat=False).lower()
        is_plain = label.isascii() and (label.isalpha() or len(label) > 1)
        place = "" if is_plain else PLACES.get(getattr(event, "scancode", 0), "")
        held = getattr(event, "mod", 0)
        modifiers = "ctrl+" * bool(held & COMMAND_KEYS) + "shift+" * bool(held & pygame.KMOD_SHIFT)
        return cls(label, UPPER_SIGNS.get((label, place), place), modifiers)

    @property
    def name(self) -> str:
        """One that stays the same when the user switches between his two alphabets."""
        return self.label if "" < self.label < END_OF_LATIN else self.place or self.label

    def name_for(self, has_use: Callable[[str], bool]) -> str:
        """Its label if that has a use, or else its place if that has."""
        return next(filter(has_use, filter(None, (self.label, self.place))), self.name)


def is_shortcut(event: pygame.Event) -> bool:
    """Whether a key was pressed as a command. Ctrl with Alt is none: on Windows it is AltGr, which types."""
    held = getattr(event, "mod", 0)
    return bool(held & COMMAND_KEYS and not held & pygame.KMOD_ALT)


def pasted(event: pygame.Event) -> str:
    """What the clipboard holds, if this event is Ctrl+V."""
    if event.type == pygame.KEYDOWN and is_shortcut(event) and Key.of(event).name == "v":
        with suppress(pygame.error):
            return pygame.scrap.get_text()
    return ""


def written(name: str) -> str:
    """A key's name in the capitals that the font has. Any other sign is spelled out: "U DIAERESIS"."""
    name = SPOKEN.get(name, name)
    words = (
        letter if letter.isascii() else unicodedata.name(letter, "?").split("LETTER ")[-1] for letter in name
    )
    return "".join(words).replace(" WITH ", " ").upper()
