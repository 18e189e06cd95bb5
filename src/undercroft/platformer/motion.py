"""The figures of the player's movement that others rely on, and the modes that he can be in.

Like the flags, gear and events, they are plain integers in an uncompiled module, so that Python and compiled
code read the same values.
"""

#: Speeds are in hundredths of a pixel a step.
UNIT = 100
#: Positions are whole pixels. What is left of a step's speed is kept, starting from a half so that it rounds.
HALF_PIXEL = 50
WALK_SPEED = 300
RUN_SPEED = 600
FALL_SPEED = 1000
FULL_GRAVITY = 100
#: Steps of falling that do no harm on a floor, and on spikes.
SAFE_FALL, SPIKE_FALL = 16, 4
#: The pixels that a spring raises him by, as it launches him.
SPRING_RISE = 16

# What holds the body up: its `mode`.
STANDING = 0
AIRBORNE = 1
CLIMBING = 2
HANGING = 3
FLIPPING = 4  # swinging from a crawl into a hang
GONE = 5  # through an exit
