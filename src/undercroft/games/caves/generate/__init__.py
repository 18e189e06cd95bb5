"""From a seed to the caves of a run."""
