"""Keeping the graph clean and the workspace safe."""
