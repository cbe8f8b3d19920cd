"""The widgets of the prompt lab."""
