import pytest
from msgspec import ValidationError

from undercroft.games.caves.play.catalogue import SPECIES, read_species
from undercroft.games.caves.play.fixtures.traps import LavaSpout
from undercroft.games.caves.play.items.bombs import BLAST_RADIUS
from undercroft.games.caves.play.traits import LAVA, WEB


def test_the_nearest_figure_wins():
    [newt] = read_species("""
        families.beast = { health = 2, speed = 10, damage = 1 }
        families.small = { like = "beast", speed = 20, damage = 2 }
        species.newt = { like = "small", damage = 3, minds = ["LAVA", "WEB"] }
    """).values()
    assert (newt.health, newt.speed, newt.damage, newt.minds) == (2, 20, 3, LAVA | WEB)


@pytest.mark.parametrize(
    ("row", "named"),
    [
        ("helth = 3", "helth"),
        ("size = [8]", "size"),
        ('immune = ["wip"]', "wip"),
        ('motion = "FLY"', "FLY"),
        ('behaviour = "creatures.habits.Hopper"', "rest"),
        ('behaviour = "items.containers.Jar", given.holds = 3', "holds"),
    ],
)
def test_a_slip_is_refused_by_name(row, named):
    with pytest.raises((TypeError, AttributeError, ValidationError), match=named):
        read_species(f"species.newt = {{ {row} }}")


def test_figures_agree_with_the_rules_that_they_follow_from():
    assert SPECIES["explosion"].size == (2 * BLAST_RADIUS, 2 * BLAST_RADIUS)
    assert SPECIES["lava_spout"].wake == LavaSpout.RANGE
