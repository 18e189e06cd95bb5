"""Caves drawn as text, in the glyphs of the tile table; `w` is a web. A bedrock border is added."""

from tests.drawing import drawn_level, in_bedrock
from undercroft.games.caves.play.ground import terrain_of
from undercroft.platformer.ground import body_at

#: The properties of a level that was read from a .lvl file.
CLASSIC = {"author": "ANONYMOUS", "music": "CAVE", "hearts": 4, "bombs": 4, "ropes": 4, "next": "NONE"}


def drawn(picture, open_bottom=False):
    return drawn_level("caves", in_bedrock(picture, open_bottom), {"w": ("web", "prop", {}, ".")})


class Scene:
    """A body in a drawn cave. `events` and `harm` add up over all its steps."""

    def __init__(self, picture, gear=0, open_bottom=False):
        level = drawn(picture, open_bottom)
        self.terrain, self.body = terrain_of(level), body_at(level.entrance)
        self.body.gear = gear
        self.events = self.harm = 0

    def hold(self, buttons, steps=1):
        for _ in range(steps):
            self.events |= self.body.step(self.terrain, buttons)
            self.harm += self.body.harm
        return self.body

    def until(self, event, buttons=0, limit=300):
        """Hold the buttons until the event happens, and return how many steps that took."""
        for step in range(1, limit + 1):
            if self.hold(buttons).events & event:
                return step
        raise AssertionError(f"event {event} did not happen in {limit} steps")

    @property
    def cell(self):
        return self.body.x // 16, self.body.y // 16
