"""How each kind of room paints itself. Their sizes and odds are in the pack's `rooms.toml`."""
