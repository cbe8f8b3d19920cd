"""The widgets of the schema page."""
