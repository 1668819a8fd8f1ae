"""The tables of the workers' queue, which Procrastinate keeps in the store's PostgreSQL database."""

import hashlib
from datetime import datetime

import sqlalchemy as sa

from locator.store.database import SCHEMA_LOCK, Database

# Dropping the tables takes their indexes, sequences, triggers and row types with them.
_DROP_STATEMENTS = r"""
    SELECT format('DROP TABLE IF EXISTS %I CASCADE', tablename) FROM pg_tables
    WHERE schemaname = current_schema() AND tablename LIKE 'procrastinate\_%'
    UNION ALL
    SELECT format('DROP FUNCTION IF EXISTS %I CASCADE', proname) FROM pg_proc
    WHERE pronamespace = to_regnamespace(quote_ident(current_schema())) AND proname LIKE 'procrastinate\_%'
    UNION ALL
    SELECT format('DROP TYPE IF EXISTS %I CASCADE', typname) FROM pg_type
    WHERE typnamespace = to_regnamespace(quote_ident(current_schema())) AND typname LIKE 'procrastinate\_%'
"""


def prepare_queue(store: Database, queue: str, schema_sql: str) -> None:
    """Give the database the tables that `schema_sql` makes, in place of those of another Procrastinate release.

    Our jobs need not be kept: the sites that are due are queued again within seconds.
    """
    version = hashlib.sha256(schema_sql.encode()).hexdigest()
    with store.writing() as connection:
        store.lock(connection, SCHEMA_LOCK)
        if sa.inspect(connection).has_table("procrastinate_jobs"):
            if _stored_version(connection) == version or _serves_another_program(connection, queue):
                return
            for statement in connection.scalars(sa.text(_DROP_STATEMENTS)).all():
                connection.exec_driver_sql(statement)
        connection.exec_driver_sql(schema_sql, execution_options={"no_parameters": True})
        connection.exec_driver_sql(f"COMMENT ON TABLE procrastinate_jobs IS '{version}'")


def server_time(store: Database) -> datetime:
    with store.reading() as connection:
        return connection.execute(sa.select(sa.func.now())).scalar_one()


def _stored_version(connection: sa.Connection) -> str | None:
    return sa.inspect(connection).get_table_comment("procrastinate_jobs")["text"]


def _serves_another_program(connection: sa.Connection, queue: str) -> bool:
    """Then its jobs must be kept, and its own upgrades migrate the tables."""
    others = sa.text("SELECT EXISTS (SELECT FROM procrastinate_jobs WHERE queue_name <> :queue)")
    return bool(connection.scalar(others, {"queue": queue}))
