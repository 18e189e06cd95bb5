"""The dungeon walk as an environment."""
