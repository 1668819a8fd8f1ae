"""Migrations run inside the transaction that `Database` opens, so they apply whole or not at all."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], transactional_ddl=True)
context.run_migrations()
