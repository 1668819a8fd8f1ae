"""Alembic migrations. A file is `versions/NNNN_what.py` with `revision = "NNNN"`; the highest is the current schema."""
