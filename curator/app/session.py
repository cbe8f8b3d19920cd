"""The workspace and space that the app's pages work on."""


def sidebar() -> None:
    """Draws what the sidebar holds below the list of pages."""
