"""Designing a schema: where to start from, what to add, and what a change would do."""
