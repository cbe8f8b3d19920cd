"""The widgets of the Documents page."""
