"""The widgets of the History page."""
