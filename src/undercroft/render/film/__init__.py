"""Replays as moving pictures."""
