"""SQLModel tables, stores, the write lock and migrations."""
