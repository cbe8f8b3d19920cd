"""The widgets of the lifecycle tour."""
