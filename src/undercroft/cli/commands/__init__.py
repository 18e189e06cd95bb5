"""A module for each subcommand. Each has `register(app)`, and imports heavy things only when run."""
