"""The dungeon's tables and room files: their shapes, and reading and checking them."""
