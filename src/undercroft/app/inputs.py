"""Keys and gamepad controls under one kind of name: "z", "left shift", "pad a", "pad stick left"."""

from collections.abc import Callable
from contextlib import suppress
from typing import Final

import pygame
from pygame._sdl2 import controller

from undercroft.app.keys import Key

PAD: Final = "pad "

#: In the order of SDL's numbers for them.
PAD_BUTTONS: Final = (
    *("a", "b", "x", "y", "back", "guide", "start", "l3", "r3", "lb", "rb"),
    *("up", "down", "left", "right"),
)
#: Each axis's name when pushed below zero, and above.
PAD_AXES: Final = (
    ("stick left", "stick right"),
    ("stick up", "stick down"),
    ("aim left", "aim right"),
    ("aim up", "aim down"),
    ("", "lt"),
    ("", "rt"),
)
#: Of 32,767. It takes more to press an axis than to keep it pressed, so that a trembling stick is steady.
AXIS_PRESS, AXIS_RELEASE = 16_000, 12_000
REPEAT_DELAY, REPEAT_EVERY = 9, 3

DIRECTIONS: Final = {
    prefix + name: offset
    for name, offset in {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}.items()
    for prefix in ("", PAD, f"{PAD}stick ")
}
CONFIRM: Final = frozenset({"return", "keypad enter", "space", "pad a"})
BACK: Final = frozenset({"escape", "pad b", "pad start"})
PAUSE: Final = frozenset({"escape", "pad start"})


class Inputs:
    """What is held down, as told by the events."""

    def __init__(self) -> None:
        #: Whether the last press was on a gamepad, so that hints can name its buttons.
        self.on_pad = False
        #: For each thing held, the steps since it was pressed.
        self._down: dict[str, int] = {}
        self._tapped: set[str] = set()
        #: The name that each key went down under. The layout may have changed by the time it comes up.
        self._key_names: dict[int, str] = {}
        self._leaning: dict[int, str] = {}
        self._pads: list[controller.Controller] = []
        with suppress(pygame.error):
            controller.init()

    @property
    def down(self) -> set[str]:
        return set(self._down)

    @property
    def held(self) -> set[str]:
        """All that has been down at any time since the last step, so that no quick tap is missed."""
        return self.down | self._tapped

    def note(self, event: pygame.Event, name_of: Callable[[Key], str]) -> str:
        """Follow an event. If it is a press, return the name of what was pressed."""
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            number = getattr(event, "scancode", 0) or -event.key
            if event.type == pygame.KEYUP:
                return self._set(self._key_names.pop(number, ""), False)
            self._key_names[number] = name_of(Key.of(event))
            return self._set(self._key_names[number], True)
        if event.type in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
            name = PAD_BUTTONS[event.button] if event.button < len(PAD_BUTTONS) else str(event.button)
            return self._set(PAD + name, event.type == pygame.CONTROLLERBUTTONDOWN)
        if event.type == pygame.CONTROLLERAXISMOTION and event.axis < len(PAD_AXES):
            return self._lean(event.axis, event.value)
        if event.type in (pygame.CONTROLLERDEVICEADDED, pygame.CONTROLLERDEVICEREMOVED):
            self._find_pads()
        elif event.type == pygame.WINDOWFOCUSLOST:
            self.release()
        return ""

    def repeating(self) -> list[str]:
        """What has been held for long enough to count as pressed again in this step."""
        return [
            name for name, steps in self._down.items() if steps >= REPEAT_DELAY and steps % REPEAT_EVERY == 0
        ]

    def end_step(self) -> None:
        self._tapped.clear()
        self._down = {name: steps + 1 for name, steps in self._down.items()}

    def release(self) -> None:
        """Treat everything as let go, so that the press that leaves one screen does nothing on the next."""
        self._down.clear()
        self._tapped.clear()

    def _set(self, name: str, down: bool) -> str:
        if not (name and down):
            self._down.pop(name, None)
            return ""
        self._down[name] = 0
        self._tapped.add(name)
        self.on_pad = name.startswith(PAD)
        return name

    def _lean(self, axis: int, value: int) -> str:
        before, side = self._leaning.get(axis, ""), PAD_AXES[axis][value > 0]
        pressed = side and abs(value) >= (AXIS_RELEASE if PAD + side == before else AXIS_PRESS)
        self._leaning[axis] = now = PAD + side if pressed else ""
        if now == before:
            return ""
        self._set(before, False)
        return self._set(now, True)

    def _find_pads(self) -> None:
        """A gamepad sends events only while it is open; and one that is pulled out never lets go."""
        self._down = {name: steps for name, steps in self._down.items() if not name.startswith(PAD)}
        self._leaning.clear()
        with suppress(pygame.error):
            numbers = filter(controller.is_controller, range(controller.get_count()))
            self._pads = [controller.Controller(number) for number in numbers]
