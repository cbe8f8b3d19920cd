"""Alembic runs this on the connection that `formats.upgrade` hands it."""

from alembic import context

from curator.storage.formats import VERSION_TABLE

context.configure(connection=context.config.attributes["connection"], version_table=VERSION_TABLE)
with context.begin_transaction():
    context.run_migrations()
