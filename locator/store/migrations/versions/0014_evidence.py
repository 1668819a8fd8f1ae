"""Each capture's evidence and traces, the user's corrections, and what lets all else be derived from them again."""

from typing import Any

import sqlalchemy as sa
from alembic import op

from locator.model.reading import teaser_key  # it never changes

revision = "0014"
down_revision = "0013"

Id = sa.BigInteger().with_variant(sa.Integer, "sqlite")
TEASERS_AT_ONCE = 10_000


def upgrade() -> None:
    _add_columns()
    _add_tables()
    _fill_keys()
    _fill_first_seen()
    op.create_index("ix_teasers_key", "teasers", ["site_id", "key"])
    op.execute(
        "INSERT INTO article_numbers (site_id, key, article_id) SELECT site_id, key, min(article_id) FROM teasers"
        " WHERE article_id IS NOT NULL GROUP BY site_id, key ORDER BY min(id)"
    )


def _owner(name: str, target: str, **options: Any) -> sa.Column[int]:
    return sa.Column(name, Id, sa.ForeignKey(target, ondelete="CASCADE"), nullable=False, **options)


def _add_columns() -> None:
    for name in ("verdict", "settings"):
        op.add_column("captures", sa.Column(name, sa.Text))
    for name, default in (("has_layout", sa.true()), ("corrected", sa.false()), ("stale", sa.false())):
        op.add_column("captures", sa.Column(name, sa.Boolean, nullable=False, server_default=default))
    op.add_column("placements", sa.Column("corrected", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("teasers", sa.Column("block", sa.Text))
    for name in ("key", "first_seen"):
        op.add_column("teasers", sa.Column(name, sa.BigInteger, nullable=False, server_default="0"))
    op.rename_table("page_texts", "traces")
    op.add_column("traces", sa.Column("links", sa.LargeBinary))


def _add_tables() -> None:
    op.create_table(
        "evidence_bases",
        sa.Column("id", Id, primary_key=True),
        _owner("site_id", "sites.id", index=True),
        sa.Column("digest", sa.Text, nullable=False, index=True),
        sa.Column("content", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "evidence",
        _owner("capture_id", "captures.id", primary_key=True),
        sa.Column("base_id", Id, sa.ForeignKey("evidence_bases.id", ondelete="CASCADE"), index=True),
        sa.Column("survey", sa.LargeBinary),
        sa.Column("reading", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "corrections",
        sa.Column("id", Id, primary_key=True),
        _owner("site_id", "sites.id", index=True),
        sa.Column("made_at", sa.BigInteger, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("details", sa.JSON, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "article_numbers",
        sa.Column("id", Id, primary_key=True),
        _owner("site_id", "sites.id"),
        sa.Column("key", sa.BigInteger, nullable=False),
        _owner("article_id", "articles.id", index=True),
        sa.Index("ix_article_numbers_key", "site_id", "key"),
    )


def _fill_keys() -> None:
    connection, last_id = op.get_bind(), 0
    read = sa.text("SELECT id, url, headline, fingerprint FROM teasers WHERE id > :last ORDER BY id LIMIT :count")
    while rows := connection.execute(read, {"last": last_id, "count": TEASERS_AT_ONCE}).all():
        values = [{"id": teaser_id, "key": teaser_key(*wording)} for teaser_id, *wording in rows]
        connection.execute(sa.text("UPDATE teasers SET key = :key WHERE id = :id"), values)
        last_id = rows[-1].id


def _fill_first_seen() -> None:
    sights = " UNION ALL ".join(
        f"SELECT min(captured_at) AS at FROM {table} JOIN captures ON captures.id = capture_id"
        " WHERE teaser_id = teasers.id"
        for table in ("placements", "unlocated")
    )
    op.execute(f"UPDATE teasers SET first_seen = coalesce((SELECT min(at) FROM ({sights}) AS sights), 0)")
