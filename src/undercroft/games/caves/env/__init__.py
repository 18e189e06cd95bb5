"""The cave game as an environment."""
