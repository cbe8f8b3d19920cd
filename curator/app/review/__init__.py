"""The Review page: the queue, and the workbench for one task."""
