"""One screen of the window."""

from collections.abc import Container
from typing import TYPE_CHECKING

import pygame

from undercroft.app.keys import Key
from undercroft.model.parts import Point
from undercroft.render.blit import SIZE

if TYPE_CHECKING:
    from undercroft.app.window import Window


class Scene:
    """The window keeps a stack of these. Only the top one gets events and steps."""

    #: The canvas, in pixels before it is enlarged.
    size: Point = SIZE
    #: Whether the canvas grows from `size` to fill the window, and so has no black bars.
    stretches = False
    #: Whether it is drawn over the scene beneath, on that scene's canvas.
    is_overlay = False
    #: The keys and gamepad controls that are pressed again and again while they are held.
    repeats: Container[str] = ()
    #: Whether it wants TEXTINPUT events. Elsewhere they are off, or an input method would take the keys.
    takes_text = False

    def __init__(self, window: "Window") -> None:
        self.window = window

    def least_size(self) -> Point:
        """Asked before each frame, for a scene whose `size` is not always the same."""
        return self.size

    def handle(self, event: pygame.Event) -> None:
        """Any event. The mouse's `pos` is on the canvas."""

    def name_of(self, key: Key) -> str:
        """Which of a key's names it is pressed and held under."""
        return key.name_for(self.window.bindings.is_bound)

    def press(self, name: str) -> None:
        """A key or a gamepad's control, by its name in `inputs`. It follows `handle` of the same event."""

    def step(self) -> None:
        """A thirtieth of a second passes."""

    def draw(self, canvas: pygame.Surface) -> None:
        """Unless this is an overlay, the canvas is black."""

    def resumed(self) -> None:
        """The scene above this one has closed."""

    def may_quit(self) -> bool:
        """The user is closing the window. To ask him first, push a question and return False."""
        return True

    def closed(self) -> None:
        """The scene has left the stack, however that came about."""

    def close(self) -> None:
        """Leave the stack, along with any scenes above."""
        self.window.remove(self)
