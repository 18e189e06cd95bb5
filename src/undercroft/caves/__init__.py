"""The side-view generator."""
