"""Review tasks and patches."""
