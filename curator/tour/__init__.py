"""The lifecycle tour: one short story, played on the real engine in a throwaway workspace."""
