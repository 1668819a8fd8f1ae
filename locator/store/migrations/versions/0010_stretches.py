"""The requests that failed in a capture, and the stretch of captures with which it may be compared."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("captures", sa.Column("failed", sa.Text))
    op.add_column("captures", sa.Column("stretch", sa.Integer, nullable=False, server_default="0"))
