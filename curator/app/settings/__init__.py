"""The widgets of the Settings page."""
