"""Sites, captures, placements and alerts."""

import secrets
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

Id = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def _owner(name: str, target: str, **options: Any) -> sa.Column[int]:
    return sa.Column(name, Id, sa.ForeignKey(target, ondelete="CASCADE"), **{"nullable": False, **options})


def upgrade() -> None:
    op.create_table(
        "settings",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("value", sa.Text, nullable=False),
    )
    op.create_table(
        "sites",
        sa.Column("id", Id, primary_key=True),
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("host", sa.Text, nullable=False, index=True),
        sa.Column("url", sa.Text, nullable=False),
        sa.Column("device", sa.Text, nullable=False),
        sa.Column("options", sa.JSON, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("every", sa.Text, nullable=False),
        sa.Column("timezone", sa.Text, nullable=False),
        sa.Column("ignore_robots", sa.Boolean, nullable=False),
        sa.Column("added_at", sa.BigInteger, nullable=False),
        sa.Column("due_at", sa.BigInteger, nullable=False, index=True),
        sa.Column("wait_until", sa.BigInteger),
        sa.Column("failures_in_a_row", sa.Integer, nullable=False),
        sa.UniqueConstraint("key", "device"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "captures",
        sa.Column("id", Id, primary_key=True),
        _owner("site_id", "sites.id"),
        sa.Column("captured_at", sa.BigInteger, nullable=False),
        sa.Column("slot", sa.BigInteger),
        sa.Column("width", sa.Integer, nullable=False),
        sa.Column("height", sa.Integer, nullable=False),
        sa.Column("fold", sa.Integer, nullable=False),
        sa.Column("cut", sa.Boolean, nullable=False),
        sa.Column("article_count", sa.Integer, nullable=False),
        sa.Column("unlocated", sa.JSON(none_as_null=True)),
        sa.UniqueConstraint("site_id", "captured_at"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "failures",
        sa.Column("id", Id, primary_key=True),
        _owner("site_id", "sites.id"),
        sa.Column("failed_at", sa.BigInteger, nullable=False),
        sa.Column("cause", sa.Text, nullable=False),
        sa.UniqueConstraint("site_id", "failed_at"),
    )
    op.create_table(
        "tiles",
        _owner("capture_id", "captures.id", primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("digest", sa.Text, nullable=False, index=True),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "articles",
        sa.Column("id", Id, primary_key=True),
        _owner("site_id", "sites.id", index=True),
        sa.Column("url", sa.Text, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "aliases",
        sa.Column("name", sa.Text, primary_key=True),
        _owner("article_id", "articles.id", primary_key=True, index=True),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "teasers",
        sa.Column("id", Id, primary_key=True),
        _owner("article_id", "articles.id", index=True),
        sa.Column("url", sa.Text, nullable=False),
        sa.Column("headline", sa.Text, nullable=False),
        sa.Column("picture", sa.Text),
        sa.Column("folded_headline", sa.Text, nullable=False),
    )
    op.create_table(
        "placements",
        _owner("capture_id", "captures.id", primary_key=True),
        sa.Column("standing", sa.Integer, primary_key=True),
        _owner("teaser_id", "teasers.id"),
        sa.Column("rank", sa.Integer, nullable=False),
        sa.Column("x", sa.Integer, nullable=False),
        sa.Column("y", sa.Integer, nullable=False),
        sa.Column("width", sa.Integer, nullable=False),
        sa.Column("height", sa.Integer, nullable=False),
        sa.Column("above_fold", sa.Boolean, nullable=False),
        sa.Column("prominence", sa.Double, nullable=False),
        sa.Column("font_size", sa.Double),
        sa.Column("region", sa.Text),
        sa.Column("score", sa.Double, nullable=False),
        sa.Column("method", sa.Text, nullable=False),
        sa.Index("ix_placements_teaser_id", "teaser_id", "capture_id"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "alerts",
        sa.Column("id", Id, primary_key=True),
        _owner("site_id", "sites.id", nullable=True),
        sa.Column("target", sa.Text, nullable=False),
        sa.Column("events", sa.JSON, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "watches",
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("url", sa.Text, nullable=False),
    )
    op.execute(sa.text("INSERT INTO settings VALUES ('store_id', :id)").bindparams(id=secrets.token_hex(6)))
