"""Questions about a space. Answers are plain rows, for commands, pages and DataFrames alike."""
