"""A turn-based walk through dungeon floors, without combat."""
