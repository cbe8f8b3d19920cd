"""One file for each group of commands. Each has a Typer `app`, and imports the engine only when a command runs."""
