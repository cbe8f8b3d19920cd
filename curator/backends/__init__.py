"""Where the projected graph is kept."""
