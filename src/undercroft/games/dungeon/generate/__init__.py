"""From a seed to the floors of a run."""
