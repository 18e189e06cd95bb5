"""What a body's `gear` lets it do, as bits."""

HIGH_JUMP = 1 << 0
TRACTION = 1 << 1  # no sliding on a slippery floor
GRIP = 1 << 2  # hang from any wall
GLIDE = 1 << 3
FALL_BRAKE = 1 << 4  # slows one long fall, and is used up
THRUST = 1 << 5
TETHER = 1 << 6
