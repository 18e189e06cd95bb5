"""Coverage-guided fuzzing of the parsers, with atheris."""
