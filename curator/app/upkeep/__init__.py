"""The Upkeep page's widgets."""
