"""One level in play: its state, and the ways to look things up in it. The rules are elsewhere."""

from typing import Any

from msgspec import structs

from undercroft.core.rng import Rng
from undercroft.games.caves.play.camera import VIEW_HEIGHT, VIEW_WIDTH, Camera
from undercroft.games.caves.play.content import Content
from undercroft.games.caves.play.events import Event, EventFields, EventName
from undercroft.games.caves.play.ground import acts_as, terrain_of
from undercroft.games.caves.play.physics import make_room
from undercroft.games.caves.play.player import Player
from undercroft.games.caves.play.progress import Ledger, Progress
from undercroft.games.caves.play.resting import RestingThings
from undercroft.games.caves.play.species import Species
from undercroft.games.caves.play.thing import Thing
from undercroft.games.caves.play.traits import DRIFT, ITEM, NO_ID, ON_START, STILL, TREASURE
from undercroft.model.level import Level
from undercroft.model.parts import TILE
from undercroft.platformer.flags import CLIMBABLE, DEADLY, EXIT, LIQUID, PLATFORM, SOLID
from undercroft.platformer.ground import starting_body

#: The timer of an ordinary message.
MESSAGE_TIMER = 200
#: The vicinity holds the view, and this much on each side of the player, which is what an agent sees.
AROUND_X, AROUND_Y = 176, 128
#: How far either may move before the vicinity is drawn again.
SLACK = 32


class World:
    """Points and rectangles are in pixels. A rectangle's right and bottom edges are just outside it."""

    def __init__(self, level: Level, progress: Progress, rng: Rng, peaceful: bool, content: Content) -> None:
        self.level = level
        self.peaceful = peaceful
        self.content = content
        self.rng = rng
        self.terrain = terrain_of(level)
        self.player = Player(starting_body(level, self.terrain), progress)
        self.player.dress()
        self.progress = progress
        self.ledger = Ledger()
        self.camera = Camera(level.width * TILE, level.height * TILE, 64 if level.rules.boss else 96)
        #: In order of id. One that is removed stays until the end of the step, marked as `gone`.
        self.things: list[Thing] = []
        self.last_id = 0
        self.steps = 0
        self.dark = "dark" in level.features
        self.message: tuple[str, ...] = ()
        self.message_timer = 0
        self.shaking = 0
        #: Whether a solid has been destroyed in this step, so that liquid may run out.
        self.leaking = False
        self.events: list[EventFields] = []
        self._derive()

    def _derive(self) -> None:
        """What follows from the rest of the state, and spares a step from looking for it."""
        #: The last step at which the level has something to say.
        self.last_notice = max([0] + [message.step for message in self.level.messages])
        #: None of `things` with a lower id than this is `gone`.
        self.first_gone = 0
        #: In order of id, all the things that reach into the vicinity, counting their `wake`, and some more.
        #: The others stand still, and a step does not look at them. See `notice`.
        self.nearby = self.things[:]
        #: Those of the vicinity that have left `nearby` until something disturbs them.
        self.resting = RestingThings()
        self.near_left = self.near_top = self.near_right = self.near_bottom = 0

    # Telling the player

    def emit(self, name: EventName, x: int, y: int, detail: str = "") -> None:
        self.events.append((name, x, y, detail))

    def named_events(self) -> tuple[Event, ...]:
        return tuple(map(Event._make, self.events))

    def say(self, *lines: str, timer: int = MESSAGE_TIMER) -> None:
        """Show a message in place of any other. Its timer falls by 2 a step, or by 1 in the dark."""
        self.message = lines
        self.message_timer = timer

    def shake(self, steps: int) -> None:
        self.shaking = max(self.shaking, steps)

    # The ground

    def solid_at(self, x: int, y: int) -> bool:
        return self.terrain.blocked(x, y, x, y)

    def solid_in(self, left: int, top: int, right: int, bottom: int) -> bool:
        return self.terrain.blocked(left, top, right - 1, bottom - 1)

    def footing_at(self, x: int, y: int) -> bool:
        return self.terrain.touching(x, y, x, y) & (SOLID | PLATFORM) != 0

    def water_at(self, x: int, y: int) -> bool:
        return self.terrain.at(x >> 4, y >> 4) & (LIQUID | DEADLY) == LIQUID

    def lava_at(self, x: int, y: int) -> bool:
        return self.terrain.at(x >> 4, y >> 4) & (LIQUID | DEADLY) == LIQUID | DEADLY

    def climbable_at(self, x: int, y: int) -> bool:
        return self.terrain.at(x >> 4, y >> 4) & CLIMBABLE != 0

    def exit_at(self, x: int, y: int) -> bool:
        return self.terrain.at(x >> 4, y >> 4) & EXIT != 0

    def tile_name(self, column: int, row: int) -> str:
        """The built-in tile that a cell holds or acts as; outside the level, nothing."""
        if not (0 <= column < self.terrain.width and 0 <= row < self.terrain.height):
            return ""
        tile = self.level.tileset.by_id[self.terrain.cells[row * self.terrain.width + column]]
        return acts_as(self.level, tile.name)

    # The vicinity

    def follow_player(self) -> bool:
        """Draw the vicinity again if he or the view has come to its edge, and say so."""
        camera, body = self.camera, self.player.body
        left, right = min(camera.x, body.x - AROUND_X), max(camera.x + VIEW_WIDTH, body.x + AROUND_X)
        top, bottom = min(camera.y, body.y - AROUND_Y), max(camera.y + VIEW_HEIGHT, body.y + AROUND_Y)
        if self.is_near(left, top, right, bottom):
            return False
        left, top, right, bottom = left - SLACK, top - SLACK, right + SLACK, bottom + SLACK
        self.near_left, self.near_top, self.near_right, self.near_bottom = left, top, right, bottom
        self.nearby = []
        self.resting.clear()
        for thing in self.things:
            across = max(left - thing.x, thing.x - right) - thing.half_width
            down = max(top - thing.y, thing.y - bottom) - thing.half_height
            if max(across, down) <= max(0, thing.wake) or thing.held:
                self.nearby.append(thing)
        return True

    def is_near(self, left: int, top: int, right: int, bottom: int) -> bool:
        across = left >= self.near_left and right <= self.near_right
        return across and top >= self.near_top and bottom <= self.near_bottom

    def candidates(self, left: int, top: int, right: int, bottom: int, roles: int) -> list[Thing]:
        """In order of id, what overlaps a rectangle, among as few others as is quick to tell.

        Of the things at rest, it may hold only those in these roles.
        """
        if not self.is_near(left, top, right, bottom):
            return self.things
        self.disturb(left, top, right, bottom, roles)
        return self.nearby

    def disturb(self, left: int, top: int, right: int, bottom: int, roles: int) -> None:
        """Notice the resting things in these roles that overlap a rectangle."""
        resting = self.resting
        while (row := resting.last_within(left, top, right, bottom, roles)) >= 0:
            self.notice(resting.things[row])

    def notice(self, thing: Thing) -> Thing:
        """Count a thing as nearby, because it may be about to be moved or woken.

        Every look-up here does so. Code that changes a thing which it took from `things` must too.
        """
        index = 0
        for other in self.nearby:
            if other is thing:
                return thing
            index += other.id < thing.id
        if (row := self.resting.row_of(thing.id)) >= 0:
            self.resting.remove(row)
        self.nearby.insert(index, thing)
        return thing

    def sweep(self) -> None:
        """Forget what is `gone`."""
        if self.first_gone != NO_ID:
            _drop_gone(self.things, self.first_gone)
            _drop_gone(self.nearby, self.first_gone)
            self.first_gone = NO_ID

    # The things

    def add(self, species: Species, x: int, y: int) -> Thing:
        """A new thing, not yet started. A peaceful game takes in nothing hostile: it is `gone` at once."""
        self.last_id += 1
        thing = Thing.__new__(Thing)
        thing.begin(species, self.last_id, x, y)
        thing.gone = self.peaceful and bool(species.hostile)
        if not thing.gone:
            self.things.append(thing)
            self.nearby.append(thing)
        return thing

    def spawn(self, name: str, x: int, y: int, vx: int = 0, vy: int = 0) -> Thing:
        thing = self.add(self.content.species[name], x, y)
        thing.vx = vx
        thing.vy = vy
        thing.facing = -1 if vx < 0 else 1
        if thing.motion != STILL and thing.motion != DRIFT:
            make_room(thing, self.terrain)
        if thing.hooks & ON_START and not thing.gone:
            thing.behaviour.start(thing, self)
        return thing

    def remove(self, thing: Thing) -> None:
        thing.gone, self.first_gone = True, min(self.first_gone, thing.id)
        if thing.held:
            thing.held = False
            self.player.held = 0
        if thing.box is not None:
            self.terrain.boxes.remove(thing.box)
            thing.box = None

    def remove_with(self, event: EventName, thing: Thing) -> None:
        """Remove a thing, and report this as what became of it."""
        self.remove(thing)
        self.emit(event, thing.x, thing.y, thing.kind)

    def find(self, number: int) -> Thing | None:
        for thing in self.nearby:
            if thing.id == number:
                return None if thing.gone else thing
        for thing in self.things:
            if thing.id == number:
                return None if thing.gone else self.notice(thing)
        return None

    def held(self) -> Thing | None:
        return self.find(self.player.held) if self.player.held else None

    def all_of(self, name: str) -> list[Thing]:
        """Every thing of a species, buried or not."""
        species = self.content.species[name]
        return [self.notice(thing) for thing in self.things if thing.species is species and not thing.gone]

    def is_concealed(self, thing: Thing) -> bool:
        """Whether it is lost to sight in a web, or in a solid that neither it nor his equipment sees into."""
        # Comparing two unequal strings is slow, and most things have no mode.
        if thing.mode and thing.mode == "spun":
            return True
        if not thing.buried:
            return False
        if thing.role & (ITEM | TREASURE):
            worn = self.player.progress.equipment
            return not worn or not ("spectacles" in worn or "udjat_eye" in worn)
        return thing.species.name != "frozen_caveman"

    def owned_by(self, number: int) -> list[Thing]:
        return [self.notice(thing) for thing in self.things if thing.owner == number and not thing.gone]

    def within(
        self, left: int, top: int, right: int, bottom: int, roles: int, but: Thing | None = None
    ) -> list[Thing]:
        """The things in these roles that overlap a rectangle, and are not buried."""
        is_near, found = self.is_near(left, top, right, bottom), []
        for thing in self.candidates(left, top, right, bottom, roles):
            across = max(left - thing.x, thing.x - right) - thing.half_width
            down = max(top - thing.y, thing.y - bottom) - thing.half_height
            if max(across, down) >= 0 or not thing.role & roles or thing.gone or thing.buried or thing is but:
                continue
            if thing.overlaps(left, top, right, bottom):
                found.append(thing if is_near else self.notice(thing))
        return found

    def touching(self, me: Thing, roles: int) -> list[Thing]:
        left, top = me.x - me.half_width, me.y - me.half_height
        return self.within(left, top, me.x + me.half_width, me.y + me.half_height, roles, me)

    def in_water(self, roles: int) -> list[Thing]:
        """The things in these roles that are in water, and do not live there."""
        return [
            self.notice(thing)
            for thing in self.things
            if thing.role & roles and thing.gravity and not thing.gone and self.water_at(thing.x, thing.y)
        ]

    # Copying

    def __getstate__(self) -> tuple[Any, ...]:
        self.resting.tell_ages()
        return (
            (self.level, self.content, self.events),
            (self.terrain, self.player, self.progress, self.ledger, self.rng, self.camera, self.things),
            (self.peaceful, self.last_id, self.steps, self.dark, self.shaking, self.leaking),
            (self.message, self.message_timer),
        )

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        given, parts, counts, words = state
        self.level, self.content, self.events = given
        self.terrain, self.player, self.progress, self.ledger, self.rng, self.camera, self.things = parts
        self.peaceful, self.last_id, self.steps, self.dark, self.shaking, self.leaking = counts
        self.message, self.message_timer = words
        self._derive()

    def __reduce__(self) -> tuple[Any, ...]:
        return _blank_world, (), self.__getstate__()

    def copy(self) -> "World":
        twin = World.__new__(World)
        twin.__setstate__(self.__getstate__())
        twin.terrain = self.terrain.copy()
        twin.player = self.player.copy()
        twin.progress = twin.player.progress
        twin.ledger, twin.camera = structs.replace(self.ledger), self.camera.copy()
        twin.rng = Rng(self.rng.key)
        twin.rng.state = self.rng.state
        twin.events, twin.first_gone = self.events[:], self.first_gone
        twin.things = [thing.copy() for thing in self.things]
        twin.nearby = twin.things[:]
        for thing in twin.things:
            if thing.box is not None:
                thing.box = twin.terrain.boxes[self.terrain.boxes.index(thing.box)]
        return twin


def _drop_gone(things: list[Thing], first: int) -> None:
    """From the end, since it is mostly the newest that go: strokes, blasts and blood."""
    for index in range(len(things) - 1, -1, -1):
        thing = things[index]
        if thing.id < first:
            return
        if thing.gone:
            del things[index]


def _blank_world() -> World:
    return World.__new__(World)
