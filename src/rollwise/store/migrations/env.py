"""Alembic's entry point. The connection, already locked, comes from store.migrating."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], transactional_ddl=True)
context.run_migrations()
