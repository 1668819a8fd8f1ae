"""The questions of audits, with their answers."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"

Id = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    op.create_table(
        "audit_questions",
        sa.Column("id", Id, primary_key=True),
        sa.Column("seed", sa.BigInteger, nullable=False),
        sa.Column("site_id", Id, sa.ForeignKey("sites.id", ondelete="CASCADE"), nullable=False),
        sa.Column("capture_id", Id, sa.ForeignKey("captures.id", ondelete="SET NULL"), index=True),
        sa.Column("captured_at", sa.BigInteger, nullable=False),
        sa.Column("rules", sa.Integer, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("area", sa.JSON, nullable=False),
        sa.Column("teasers", sa.JSON, nullable=False),
        sa.Column("answer", sa.JSON),
    )
