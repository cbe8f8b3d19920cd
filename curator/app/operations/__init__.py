"""The widgets of the Operations page."""
