"""Pictures of caves: whole levels, and the frames of a game."""
