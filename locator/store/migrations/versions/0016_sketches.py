"""Each headline's vector, and its nearest."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"

Id = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    op.create_table(
        "sketches",
        sa.Column("digest", Id, primary_key=True, autoincrement=False),
        sa.Column("site_id", Id, sa.ForeignKey("sites.id", ondelete="CASCADE"), nullable=False, index=True),
        sa.Column("day", sa.Double, nullable=False, index=True),
        *(sa.Column(name, sa.LargeBinary, nullable=False) for name in ("vector", "pieces")),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("names", "language")),
        sa.Column("nearest", sa.LargeBinary),
    )
