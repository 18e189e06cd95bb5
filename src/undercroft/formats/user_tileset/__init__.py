"""Levels in a user's own Tiled tileset."""
