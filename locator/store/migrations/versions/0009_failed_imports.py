"""The imports that failed, and would fail again."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "failed_imports",
        sa.Column("fingerprint", sa.Text, primary_key=True),
        sa.Column("circumstances", sa.Text, nullable=False),
        sa.Column("cause", sa.Text, nullable=False),
    )
