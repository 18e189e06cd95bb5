"""A hero's TOML file. A hero who is accepted must also have physics."""

from fuzz.target import Target
from undercroft.packs.hero_file import HERO_FILE
from undercroft.platformer.physics import physics_of

SAMPLES = (
    b"jump_height = 3.4\njump_distance = 5\nspeed = 8\nair_jumps = 1\ndash = 3\nwall_jump = true\n",
    b"[hero]\ntile = 16\nspeed = 300\njump_speed = 400\ngravity = 980\nheight = 28\nsafe_fall = 160\n",
    b"jump_height = 2\njump_distance = 4\nrun_up = 0.3\nair_control = 0.5\ncoyote_time = 0.1\n",
)


def parse(data: bytes) -> None:
    physics = physics_of(HERO_FILE.parse(data))
    assert physics.rise_from(physics.jump) > 0 < physics.arc[-1]


TARGETS = {"hero": Target(parse, lambda: SAMPLES)}
