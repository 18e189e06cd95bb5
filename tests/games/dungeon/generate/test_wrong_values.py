"""Whatever a user's room, builder or painter passes, sets or returns, `generate` works or says why not."""

import inspect
import re

import pytest

import run
import undercroft as uc
from tests.interface import EXTENSION_POINTS
from tests.wrong_values import raw_errors
from undercroft.games.dungeon.generate import run as dungeon_run
from undercroft.games.dungeon.generate.floors import regular

#: Each is run as the body of the method, with every wrong value in turn as `X`.
IN_PAINT = """
    floor.set(X, "water"); floor.set(cell, X); floor.set((X, X), "water"); floor.holds(X, "wall")
    floor.holds(cell, X)
    floor.fill(X, "water"); floor.fill(rect, X); floor.fill(rect, "water", X); floor.outline(X, "water")
    floor.ellipse(X, "water"); floor.diamond(X, "water"); floor.ellipse(self.inset(X), "water")
    floor.line(X, cell, "water"); floor.line(cell, X, "water"); floor.line(cell, cell, X, X)
    floor.sprinkle(X, "water", "floor", 50, rng); floor.sprinkle(rect, "water", X, 50, rng)
    floor.sprinkle(rect, "water", "floor", X, rng); floor.sprinkle(rect, "water", "floor", 50, X)
    floor.free_cell(X); floor.free_cell(rect, X)
    floor.spawn(X, cell); floor.spawn("crab", X); floor.spawn("crab", cell, asleep=X)
    floor.drop(X, cell); floor.drop("potion", X); floor.drop("potion", cell, X)
    floor.trap(X, cell); floor.trap("alarm_trap", X); floor.trap("alarm_trap", cell, X); floor.plant(X)
    rng.below(X); rng.between(X, 3); rng.between(0, X); rng.one_in(X); rng.chance(X, X); rng.pick(X)
    rng.shuffle(X)
    floor.rng = X; floor.depth = X; floor.feeling = X; floor.prop = X; floor.bounds = X; floor.bounds.left = X
    floor.rooms = X; floor.rooms.append(X); floor.rooms[0] = X; floor.doors.append(X)
    floor.entities.append(X)
    floor.entrance = X; floor.exit = X
    self.left = X; self.top = X; self.right = X; self.bottom = X; self.width = X; self.height = X
    self.center = X
    self.kind = X; self.inset(X).cells(); self.inset(X).corners(); self.contains(X, X); self.inside(X)
    self.doors = X; self.doors.append(X); self.doors[0] = X; self.doors[0].x = X; self.doors[0].kind = X
    self.linked.append(X); self.allows_door(X, X); return X
"""
IN_ARRANGE = """
    self.start(X); self.place(X, first, 0); self.place(last, X, 0); self.place(last, first, X)
    self.place_towards(X, first, first); self.place_towards(last, X, first)
    self.place_towards(last, first, X)
    self.link(X, first); self.link(first, X); self.with_corridors(X); self.with_corridors([X])
    self.corridor(X)
    self.entrance = X; self.exit = X; self.path = X; self.path.append(X); self.rng = X
    self.rooms.append(X); self.placed.append(X); first.linked.append(X); first.doors.append(X)
    first.left = X; first.right = X; first.bottom = X; return X
"""
STEPS = EXTENSION_POINTS["Painter"].split()
IN_STEP = [
    *(f"uc.Painter.{step}(self, X)" for step in STEPS),
    *("floor.rooms.append(X)", "floor.rooms[0] = X", "floor.rooms = X", "floor.bounds = X"),
    *("floor.doors.append(X)", "floor.rooms[0].doors.append(X)", "floor.rooms[0].linked.append(X)"),
]
SETTINGS = ("kind", "role", "sides", "weight", "depths", "limit", "door")


def statements(text):
    return [each.strip() for each in re.split("[;\n]", text) if each.strip()]


def method(arguments, *lines):
    """Makes the method for a wrong value."""
    source = f"def make(X):\n  def method({arguments}):\n" + "".join(f"    {line}\n" for line in lines)
    scope = {"uc": uc, "__name__": "users_code"}
    exec(source + "  return method", scope)
    return scope["make"]


def with_class(base, **members):
    if base is uc.Room:
        given = {"rooms": [type("Own", (base,), {"kind": "own", "weight": 10_000, **members})]}
    else:
        given = {base.__name__.lower(): type("Own", (base,), members)}
    return uc.generate("dungeon", 1, 2, size=2, **given)


@pytest.fixture(autouse=True)
def _few_attempts(monkeypatch):
    monkeypatch.setattr(dungeon_run, "ATTEMPTS", 2)
    monkeypatch.setattr(regular, "LAYOUT_TRIES", 5)


def paint(statement):
    return method("self, floor", "cell, rect, rng = self.center, self.inset(1), floor.rng", statement)


def arrange(statement):
    start = "first, last = self.entrance, self.exit; self.start(first)"
    return method("self", start, statement, "return True")


def test_the_classes_are_sound_but_for_their_wrong_value():
    level = with_class(uc.Room, paint=paint('floor.trap("alarm_trap", X or cell)')(None))
    assert "own" in [room.kind for room in level.rooms]
    assert with_class(uc.Builder, arrange=arrange("pass")(None)).options["builder"] == "Own"


@pytest.mark.parametrize("statement", statements(IN_PAINT))
def test_in_a_room(statement):
    make = paint(statement)
    assert raw_errors(lambda value: with_class(uc.Room, paint=make(value))) == []


@pytest.mark.parametrize("statement", statements(IN_ARRANGE))
def test_in_a_builder(statement):
    make = arrange(statement)
    assert raw_errors(lambda value: with_class(uc.Builder, arrange=make(value))) == []


@pytest.mark.parametrize("statement", IN_STEP)
def test_in_a_painter(statement):
    make = method("self, floor", statement, "uc.Painter.paint(self, floor)")
    assert raw_errors(lambda value: with_class(uc.Painter, paint=make(value))) == []


@pytest.mark.parametrize(
    ("base", "member"),
    [
        *((base, member) for base, members in EXTENSION_POINTS.items() for member in members.split()),
        *(("Room", setting) for setting in SETTINGS[1:]),
        *((base, "__init__") for base in EXTENSION_POINTS),
    ],
)
def test_a_member_that_is_or_returns_a_wrong_value(base, member):
    cls = getattr(uc, base)
    usual = {"arrange": arrange("self.with_corridors(self.path)")(None)} if cls is uc.Builder else {}
    assert raw_errors(lambda value: with_class(cls, **usual | {member: value})) == []
    if inspect.isroutine(getattr(cls, member, None)):
        assert raw_errors(lambda value: with_class(cls, **usual | {member: lambda *_: value})) == []


def test_every_name_in_the_manual_is_tried():
    rows = re.findall(
        r"^\| (`.*?) \|", (run.ROOT / "docs/guides/extending.md").read_text(encoding="utf-8"), re.M
    )
    names = {name for row in rows for name in re.findall(r"`(\w+)[^`]*`", row)}
    assert len(names) > 30
    assert names <= {*re.findall(r"\.(\w+)", IN_PAINT + IN_ARRANGE), *SETTINGS}


def test_every_compiled_module_of_the_generator_checks_for_none():
    """Without the directive, a None in a list of rooms is read as a room."""
    source = run.ROOT / "src/undercroft"
    patterns = (
        "topdown/*/*.pxd",
        "topdown/floor.pxd",
        "games/dungeon/generate/**/*.pxd",
        "core/grid.pxd",
        "core/rng.pxd",
    )
    for declarations in [found for pattern in patterns for found in source.glob(pattern)]:
        assert declarations.with_suffix(".py").read_text().startswith("# cython: nonecheck=True\n")
