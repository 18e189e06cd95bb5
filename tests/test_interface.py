import undercroft as uc
from run import ROOT
from tests.interface import EXTENSION_POINTS, text


def test_the_public_interface_is_the_pinned_one():
    assert text().splitlines() == (ROOT / "tests/interface.txt").read_text().splitlines()


def test_subclasses_have_all_that_the_manual_promises():
    seen = {}

    class Room(uc.Room):
        kind = "probe"
        weight = 10_000

        def paint(self, floor):
            seen["Room"] = self

    class Builder(uc.Builder):
        def arrange(self):
            seen["Builder"] = self
            self.start(self.entrance)
            return True

    uc.generate("dungeon", 1, 2, rooms=[Room], builder=Builder)
    seen["Painter"] = uc.Painter()
    for name, members in EXTENSION_POINTS.items():
        assert [member for member in members.split() if not hasattr(seen[name], member)] == []
