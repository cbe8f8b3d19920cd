"""What every page shows of a plan before it is executed."""
