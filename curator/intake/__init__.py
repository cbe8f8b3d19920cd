"""Brings files and documents into a space."""
