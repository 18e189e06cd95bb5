"""The top-down generator."""
