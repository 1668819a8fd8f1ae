"""Stores as each release wrote them, in folders named for their schema."""

import sqlite3
from contextlib import closing


def restore(folder, db):
    if db.startswith("postgresql"):
        import psycopg

        with psycopg.connect(db) as connection:
            connection.execute((folder / "postgresql.sql").read_text(encoding="utf-8"))
    else:
        with closing(sqlite3.connect(db)) as connection:
            connection.executescript((folder / "sqlite.sql").read_text(encoding="utf-8"))
