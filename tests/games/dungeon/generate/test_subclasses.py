"""Users' own rooms, builders and painters."""

from itertools import pairwise

import pytest

import undercroft as uc
from tests.games.dungeon.generate.floors import cells_named, finishes, kinds


def room_class(paint, **settings):
    return type("Mine", (uc.Room,), {"kind": "my_room", "weight": 10_000, "paint": paint, **settings})


def fountain(self, floor):
    floor.ellipse(self.inset(2), "water")
    floor.set(self.center, "statue")
    floor.drop("potion", floor.free_cell(self.inset(1)), "chest")


def test_a_room_is_painted_within_its_sides_depths_and_limit():
    room = room_class(fountain, sides=(7, 9), depths=(2, 3), limit=2)
    for floor in list(uc.generate_run("dungeon", 1, rooms=[room]))[:4]:
        boxes = [box for box in floor.rooms if box.kind == "my_room"]
        assert len(boxes) == (2 if floor.depth in (2, 3) else 0)
        for box in boxes:
            assert 7 <= box.width <= 9
            assert floor.tile_at(box.x + (box.width - 1) // 2, box.y + (box.height - 1) // 2).name == "statue"
        assert floor.options["rooms"] == ("my_room",) and finishes(floor)


def test_a_special_room_with_a_lock_gets_its_key():
    room = room_class(fountain, role="special", door="locked")
    floors = [
        f for f in uc.generate_run("dungeon", 1, rooms=[room]) if any(r.kind == "my_room" for r in f.rooms)
    ]
    assert floors
    for floor in floors:
        assert len(kinds(floor, "iron_key")) == len(cells_named(floor, "locked_door")) > 0
        assert finishes(floor)


@pytest.mark.parametrize(
    ("paint", "words"),
    [
        (lambda self, floor: floor.fill(self.inset(-1), "water"), "'my_room' painted out of bounds"),
        (lambda self, floor: floor.set((-1, -1), "water"), "out of bounds"),
        (lambda self, floor: floor.set((10**30, 1), "water"), "out of bounds"),
        (lambda self, floor: floor.line(self.center, (10**6, 7), "water"), "out of bounds"),
        (lambda self, floor: floor.spawn("rat", (9999, 9999)), "out of bounds"),
        (lambda self, floor: floor.set(self.center, "watter"), "'my_room' asked for 'watter'.*'water'"),
        (lambda self, floor: floor.drop("potoin", self.center), "Did you mean 'potion'"),
        (lambda self, floor: floor.fill(self.inset(1), "wall"), "room 'my_room' could not be crossed"),
        (lambda self, floor: floor.spawn("rat", self.center, mood=[1]), "mood"),
        (
            lambda self, floor: floor.drop("potion", self.center, "box"),
            "'my_room' is in the unknown heap 'box'",
        ),
        (lambda self, floor: floor.trap("rat", self.center), "rat .* 'my_room' is no trap"),
        (lambda self, floor: floor.drop("rat", self.center), "rat .* 'my_room' is no item"),
    ],
)
def test_a_room_that_misbehaves_is_named(paint, words):
    with pytest.raises(uc.UndercroftError, match=words):
        uc.generate("dungeon", 1, 2, rooms=[room_class(paint)])


@pytest.mark.parametrize(
    "paint",
    [
        lambda self, floor: floor.rng.pick([]),
        lambda self, floor: floor.rng.between(5, 1),
        lambda self, floor: floor.fill((1, 1, 2, 2), "water"),
        lambda self, floor: floor.set(self.center, 3),
        lambda self, floor: floor.spawn("rat", None),
    ],
)
def test_any_slip_names_the_class_and_the_line_and_keeps_its_cause(paint):
    with pytest.raises(
        uc.UndercroftError, match=r"room 'my_room' .* in Mine\..*subclasses.py, line"
    ) as caught:
        uc.generate("dungeon", 1, 2, rooms=[room_class(paint)])
    assert not isinstance(caught.value.__cause__, uc.UndercroftError | None)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"rooms": [room_class(lambda self, floor: {}["mine"])]}, "'my_room' failed .* KeyError: 'mine'"),
        ({"rooms": [room_class(lambda self, floor: self.doors[99])]}, "'my_room' failed .* IndexError"),
        ({"rooms": [room_class(fountain, allows_door=lambda self, x, y: x // 0)]}, "'my_room' failed"),
        ({"rooms": [room_class(lambda self: None)]}, r"your classes \(Mine\) failed with TypeError"),
        ({"builder": type("Odd", (uc.Builder,), {"arrange": lambda self: self.nope})}, "builder Odd failed"),
        (
            {"painter": type("Odd", (uc.Painter,), {"decorate": lambda self, floor: int("x")})},
            "painter Odd failed",
        ),
    ],
)
def test_a_slip_in_the_user_s_own_code_is_not_put_down_to_the_floor(options, words):
    with pytest.raises(uc.UndercroftError, match=words):
        uc.generate("dungeon", 1, 2, **options)


def test_a_room_that_locks_its_own_key_away_is_refused():
    def paint(self, floor):
        floor.outline(self.inset(2), "wall")
        floor.set((self.center[0], self.top + 2), "locked_door")
        floor.drop("iron_key", self.center)

    room = room_class(paint, sides=(7, 7))
    for seed in range(3):
        with pytest.raises(uc.UndercroftError, match="could not be finished"):
            uc.generate("dungeon", seed, 1, rooms=[room], builder=Line, size=30)


class Line(uc.Builder):
    def arrange(self):
        rooms = [*self.with_corridors([self.entrance, *self.path]), self.exit]
        self.start(self.entrance)
        return all(self.place(room, previous, 90) for previous, room in pairwise(rooms))


def test_a_builder_lays_the_main_path_and_the_rest_hangs_from_it():
    for floor in uc.generate_run("dungeon", 2, builder=Line):
        if floor.depth % 5 and floor.depth < 26:
            assert floor.exit[0] > floor.entrance[0] + 10 and finishes(floor)


def test_a_builder_that_never_succeeds_is_named():
    class Idle(uc.Builder):
        pass

    with pytest.raises(uc.UndercroftError, match="Idle found no place"):
        uc.generate("dungeon", 1, builder=Idle)


def test_a_painter_changes_its_step_and_moves_no_wall():
    class Dry(uc.Painter):
        def paint_water(self, floor):
            floor.fill(floor.bounds, "paving", over="water")

    plain, dry = uc.generate("dungeon", 4, 7), uc.generate("dungeon", 4, 7, painter=Dry)
    assert cells_named(plain, "water") and not cells_named(dry, "water")
    assert dry.rooms == plain.rooms and (dry.mask("solid") == plain.mask("solid")).all()


@pytest.mark.parametrize(
    ("step", "words"),
    [
        (lambda self, floor: floor.set((-5, 2), "water"), "Odd .*out of bounds"),
        (lambda self, floor: floor.fill(floor.bounds, "lava"), "Odd .*'lava'"),
    ],
)
def test_a_painter_that_misbehaves_is_named(step, words):
    with pytest.raises(uc.UndercroftError, match=words):
        uc.generate("dungeon", 1, painter=type("Odd", (uc.Painter,), {"decorate": step}))


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"rooms": [int]}, "not a subclass of Room"),
        ({"rooms": [room_class(fountain, kind="")]}, "needs a name"),
        ({"rooms": [room_class(fountain, sides=(9, 5))]}, "shorter first"),
        ({"rooms": [room_class(fountain, sides=(1, 5))]}, "sides"),
        (
            {"rooms": [room_class(fountain, weight={"sewer": 9})]},
            "Mine.weight 'sewer'. Did you mean 'sewers'",
        ),
        ({"builder": uc.Painter}, "not a subclass of Builder"),
        ({"painter": uc.Painter()}, "not a subclass of Painter"),
    ],
)
def test_a_bad_class_is_refused(options, words):
    with pytest.raises(uc.UndercroftError, match=words):
        uc.generate("dungeon", 1, **options)
