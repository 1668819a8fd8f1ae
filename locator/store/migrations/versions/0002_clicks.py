"""Readers' clicks."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

Id = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    op.create_table(
        "click_links",
        sa.Column("id", Id, primary_key=True),
        sa.Column("site_id", Id, sa.ForeignKey("sites.id", ondelete="CASCADE"), nullable=False),
        sa.Column("address", sa.Text, nullable=False),
        sa.Column("key", sa.Text, nullable=False, index=True),
        sa.Column("story", sa.Text, index=True),
        sa.UniqueConstraint("site_id", "address"),
    )
    op.create_table(
        "clicks",
        sa.Column("site_id", Id, sa.ForeignKey("sites.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("hour", sa.BigInteger, primary_key=True),
        sa.Column("link_id", Id, sa.ForeignKey("click_links.id", ondelete="CASCADE"), primary_key=True, index=True),
        sa.Column("source", sa.Text, primary_key=True),
        sa.Column("span", sa.Integer, primary_key=True),
        sa.Column("total", sa.BigInteger, nullable=False),
        sa.Column("counts", sa.LargeBinary, nullable=False),
    )
