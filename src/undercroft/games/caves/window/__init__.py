"""The screens of the cave game."""
