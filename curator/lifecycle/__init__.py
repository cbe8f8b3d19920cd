"""Planning, projection, execution and recovery."""
