"""What has been imported."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

Id = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    op.create_table(
        "imports",
        sa.Column("fingerprint", sa.Text, primary_key=True),
        sa.Column("capture_id", Id, sa.ForeignKey("captures.id", ondelete="CASCADE"), nullable=False, index=True),
        sa.Column("bodies", sa.Integer, nullable=False),
    )
