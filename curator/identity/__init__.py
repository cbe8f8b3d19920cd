"""Which names are one entity, and which node that entity is."""
