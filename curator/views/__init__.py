"""Pictures, highlighted text and tables, for the app and notebooks alike."""
