"""Small games drawn as text, in the glyphs of the tile table, inside a border of bedrock.

A keyword gives a letter to an entity: `s="snake"`, or `p=("piranha", {"health": 3}, "~")` with its properties
and the tile that it is in.
"""

from tests.drawing import drawn_level, in_bedrock
from undercroft import Button, CaveGame
from undercroft.games.caves.play.items.item import take_up
from undercroft.games.caves.style import CAVES

LEFT, RIGHT, UP, DOWN = Button.LEFT, Button.RIGHT, Button.UP, Button.DOWN
JUMP, ATTACK, BOMB, ROPE, PAY = Button.JUMP, Button.ATTACK, Button.BOMB, Button.ROPE, Button.PAY
KINDS = CAVES.kinds


def drawn(picture, fields=None, **legend):
    things = {}
    for letter, given in legend.items():
        given = (given,) if isinstance(given, str) else given
        kind, properties, glyph = (*given, *("", {}, ".")[len(given) :])
        things[letter] = kind, KINDS[kind].category if kind in KINDS else "monster", properties, glyph
    return drawn_level("caves", in_bedrock(picture), things, **fields or {})


class Play:
    """A game, with a test's powers over it. `seen` gathers the events of all its steps."""

    def __init__(self, game):
        self.game = game
        self.seen = []

    world = property(lambda self: self.game._world)
    player = property(lambda self: self.game.player)
    progress = property(lambda self: self.world.progress)

    def hold(self, buttons=0, steps=1):
        for _ in range(steps):
            over = self.game.phase in ("dead", "won")
            self.game.step(buttons)
            self.seen += () if over else self.game.events
        return self

    def wait(self, steps):
        return self.hold(0, steps)

    def tap(self, button, holding=0):
        return self.hold(holding).hold(holding | button).hold(holding)

    def until(self, done, buttons=0, limit=1000):
        """Hold the buttons until the condition holds, and return how many steps that took."""
        for step in range(1, limit + 1):
            self.hold(buttons)
            if done():
                return step
        raise AssertionError(f"it did not happen in {limit} steps of {self.game}")

    def lift(self):
        return self.tap(ATTACK, DOWN).wait(1)

    def leave_tally(self):
        self.until(lambda: self.game.phase != "tally", ATTACK, 50)

    def all(self, name):
        return self.world.all_of(name)

    def the(self, name):
        (only,) = self.all(name)
        return only

    def tile(self, column, row):
        return self.world.tile_name(column, row)

    def happened(self, name):
        return [event.detail for event in self.seen if event.name == name]

    def put(self, x, y):
        """Set the player down at a pixel."""
        self.player.body.place(x, y)
        self.world.camera.centre_on(self.player.body)
        return self

    def put_in(self, column, row):
        return self.put(column * 16 + 8, row * 16 + 8)

    def give(self, *equipment, hearts=None, money=None):
        for name in equipment:
            self.player.put_on(name)
        self.progress.hearts = hearts or self.progress.hearts
        self.progress.money = money or self.progress.money
        return self

    def hand(self, name):
        thing = self.world.spawn(name, self.player.x, self.player.y)
        take_up(self.world, thing)
        self.wait(1)
        return thing

    def blast(self, column, row):
        self.world.spawn("explosion", column * 16 + 8, row * 16 + 8)
        return self.wait(14)


def scene(picture, fields=None, peaceful=False, **legend):
    return Play(CaveGame(drawn(picture, fields, **legend), peaceful))


def seeded(number, **fields):
    """The fields of a level that passes for a generated one, with luck of its own."""
    return {"seed": f"AAA-AAA-{number:03}", **fields}
