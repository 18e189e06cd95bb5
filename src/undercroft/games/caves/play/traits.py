"""The small numbers that sort things: their roles, motions, weights and the hazards that they can meet."""

from typing import Final

#: Speeds are counted in hundredths of a pixel a step.
PIXEL: Final = 100
GRAVITY: Final = 60
#: A `wake` that no distance in a level exceeds.
ALWAYS: Final = 1 << 20
#: Higher than any thing's id.
NO_ID: Final = 2**31 - 1

# Roles are bits, so that a search can ask for several.
SCENERY: Final = 1
CREATURE: Final = 2
ITEM: Final = 4
TREASURE: Final = 8
#: A fixture that blows can reach.
TARGET: Final = 16
HITTABLE: Final = CREATURE | ITEM | TREASURE | TARGET
ANY_ROLE: Final = HITTABLE | SCENERY
# A resting thing is also asked for by what would disturb it. One that is buried has no other role.
BURIED: Final = 32
FEELS_PLAYER: Final = 64
FEELS_GROUND: Final = 128

# Motions. A creature that is stunned or dead tumbles, whatever its own.
STILL: Final = 0
#: Stops at solids. With no gravity, this is flight.
WALK: Final = 1
#: Rebounds from solids.
TUMBLE: Final = 2
#: Stops at solids and at the water's end.
SWIM: Final = 3
#: Passes through everything.
DRIFT: Final = 4

# Weights
FIXED: Final = 0
LIGHT: Final = 1
HEAVY: Final = 2

#: Any more things at rest are stepped like the others. The arrays in `resting.pxd` have this length.
MOST_RESTING: Final = 64

# Hazards are bits, so that a species can mind several.
ROCK: Final = 1
LAVA: Final = 2
WATER: Final = 4
#: Met only by what lands on them faster than 2.
SPIKES: Final = 8
SPRING: Final = 16
#: Holds still whatever minds it.
WEB: Final = 32

# A species has a bit for each of these hooks that its behaviour overrides, and a step calls no other.
ON_START: Final = 1
ON_COLLIDE: Final = 2
ON_LIE: Final = 4
ON_HURTLE: Final = 8
ON_TOUCH: Final = 16
ON_UNDERMINED: Final = 32
ON_GLOW: Final = 64
#: It has a `glow` among its figures.
GLOWS: Final = 128
