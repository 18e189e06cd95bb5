"""The look of dungeon floors."""
