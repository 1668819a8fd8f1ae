"""What users say of a site, when it was scheduled and why it fails; mail's HTML form; the advice that was sent."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"

Id = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    for name in ("name", "country", "language", "failure_kind"):
        op.add_column("sites", sa.Column(name, sa.Text))
    for name in ("groups", "rivals"):
        op.add_column("sites", sa.Column(name, sa.JSON, nullable=False, server_default="[]"))
    op.add_column("sites", sa.Column("scheduled_at", sa.BigInteger, nullable=False, server_default="0"))
    last_visit = "SELECT max(captured_at) FROM captures WHERE site_id = sites.id AND slot IS NOT NULL"
    op.execute(f"UPDATE sites SET scheduled_at = coalesce(({last_visit}), added_at)")
    op.add_column("outbox", sa.Column("html", sa.Text))
    op.create_table(
        "sent_advice",
        sa.Column("site_id", Id, sa.ForeignKey("sites.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("kind", sa.Text, primary_key=True),
        sa.Column("article_id", Id, primary_key=True),
    )
