"""A user of the window: he posts real events to its queue, and the real loop takes them a frame at a time."""

import pygame

from undercroft.games.caves.buttons import Button

KEYS = {
    Button.LEFT: "left",
    Button.RIGHT: "right",
    Button.UP: "up",
    Button.DOWN: "down",
    Button.JUMP: "z",
    Button.ATTACK: "x",
    Button.RUN: "left shift",
}


def post(kind, **fields):
    pygame.event.post(pygame.Event(kind, fields))


def post_key(name, down=True, mod=0):
    post(pygame.KEYDOWN if down else pygame.KEYUP, key=pygame.key.key_code(name), mod=mod, unicode="")


class Driver:
    def __init__(self, window):
        self.window = window
        self._held = set()

    @property
    def scene(self):
        return self.window.scenes[-1]

    def wait(self, steps=1):
        """Only the last step is drawn."""
        self.window.tick(steps)

    def tap(self, *names, mod=0):
        for name in names:
            post_key(name, True, mod)
            post_key(name, False, mod)
            self.wait()

    def hold(self, *names, steps=1):
        """Hold just these keys, and keep them down afterwards."""
        for name in self._held ^ set(names):
            post_key(name, name in names)
        self._held = set(names)
        self.wait(steps)

    def play(self, inputs):
        """Press the default keys for each step's buttons."""
        for buttons in inputs:
            self.hold(*[name for button, name in KEYS.items() if buttons & button])
        self.hold(steps=0)

    def type(self, text):
        post(pygame.TEXTINPUT, text=text)
        self.wait()

    def point(self, position, buttons=(0, 0, 0)):
        """Positions are on the canvas."""
        post(pygame.MOUSEMOTION, pos=self.window.display.on_screen(position), rel=(0, 0), buttons=buttons)
        self.wait()

    def click(self, position, button=pygame.BUTTON_LEFT):
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            post(kind, pos=self.window.display.on_screen(position), button=button)
        self.wait()

    def choose(self, label):
        """Click the item of the menu on top whose label starts like this."""
        labels = [item.label for item in self.scene.items()]
        [number] = [number for number, text in enumerate(labels) if text.startswith(label)]
        self.click(self.scene.rows[number].center)

    def picture(self):
        return self.window.display.picture()
