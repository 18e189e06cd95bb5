"""A recorded game, and playing it again."""
