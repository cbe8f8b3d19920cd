"""Scoring extraction against gold."""
