"""A full-text index over the teasers' words, watches on words, and schedules for the digest."""

import sqlalchemy as sa
from alembic import op

from locator.store.news.search import indexed_words  # today's rules, since queries are cut into terms by them too

revision = "0004"
down_revision = "0003"

Id = sa.BigInteger().with_variant(sa.Integer, "sqlite")
TEASERS_AT_ONCE = 10_000


def upgrade() -> None:
    op.execute("ALTER TABLE teasers RENAME COLUMN folded_headline TO words")
    _fill_words()
    if op.get_bind().dialect.name == "sqlite":
        _index_on_sqlite()
    else:
        op.execute("CREATE INDEX teaser_words ON teasers USING gin (array_to_tsvector(string_to_array(words, ' ')))")
    # With these columns, a search reads the index alone.
    op.drop_index("ix_placements_teaser_id", "placements")
    op.create_index("ix_placements_teaser_id", "placements", ["teaser_id", "capture_id", "standing", "share"])
    op.create_table(
        "word_watches",
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("words", sa.Text, nullable=False),
    )
    op.create_table(
        "digests",
        sa.Column("id", Id, primary_key=True),
        sa.Column("site_id", Id, sa.ForeignKey("sites.id", ondelete="CASCADE")),
        sa.Column("every", sa.Text, nullable=False),
        sa.Column("timezone", sa.Text, nullable=False),
        sa.Column("due_at", sa.BigInteger, nullable=False),
        sa.Column("sent_at", sa.BigInteger),
    )
    _add_digest_to_alerts_on_everything()


def _fill_words() -> None:
    connection, last_id = op.get_bind(), 0
    read = sa.text("SELECT id, headline, kicker, summary FROM teasers WHERE id > :last ORDER BY id LIMIT :count")
    while rows := connection.execute(read, {"last": last_id, "count": TEASERS_AT_ONCE}).all():
        values = [{"id": teaser_id, "words": indexed_words(*texts)} for teaser_id, *texts in rows]
        connection.execute(sa.text("UPDATE teasers SET words = :words WHERE id = :id"), values)
        last_id = rows[-1].id


def _index_on_sqlite() -> None:
    """A later migration that rebuilds `teasers` drops these triggers, and must make them again."""
    options = "content=teasers, content_rowid=id, tokenize=ascii, detail=none, columnsize=0"
    op.execute(f"CREATE VIRTUAL TABLE teaser_words USING fts5(words, {options})")
    op.execute("INSERT INTO teaser_words (teaser_words) VALUES ('rebuild')")
    add = "INSERT INTO teaser_words (rowid, words) VALUES (new.id, new.words);"
    remove = "INSERT INTO teaser_words (teaser_words, rowid, words) VALUES ('delete', old.id, old.words);"
    op.execute(f"CREATE TRIGGER teaser_words_insert AFTER INSERT ON teasers BEGIN {add} END")
    op.execute(f"CREATE TRIGGER teaser_words_delete AFTER DELETE ON teasers BEGIN {remove} END")
    op.execute(f"CREATE TRIGGER teaser_words_update AFTER UPDATE OF words ON teasers BEGIN {remove} {add} END")


def _add_digest_to_alerts_on_everything() -> None:
    """Nothing is sent until a digest is scheduled."""
    connection = op.get_bind()
    alerts = sa.table("alerts", sa.column("id"), sa.column("events", sa.JSON))
    for alert_id, events in connection.execute(sa.select(alerts)).all():
        if {"lead", "watched", "failing"} <= set(events):
            connection.execute(sa.update(alerts).where(alerts.c.id == alert_id).values(events=[*events, "digest"]))
