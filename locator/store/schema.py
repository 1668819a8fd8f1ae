"""The tables as they are today. Every change needs a migration too; a test compares the two.

Evidence, corrections, clicks and what users have set cannot be made again, nor can the ids in `article_numbers`.
`locator.derive` makes teasers, placements, traces, articles and aliases from them, and the columns marked as derived.
"""

from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa


class Moment(sa.TypeDecorator[datetime]):
    """An aware datetime, kept as whole seconds since 1970, which no database's time zone setting can shift."""

    impl = sa.BigInteger
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> int | None:
        return None if value is None else int(value.timestamp())

    def process_result_value(self, value: int | None, dialect: sa.Dialect) -> datetime | None:
        return None if value is None else datetime.fromtimestamp(value, UTC)


Id = sa.BigInteger().with_variant(sa.Integer, "sqlite")
metadata = sa.MetaData()


def owner(name: str, target: str, **options: Any) -> sa.Column[int]:
    """A reference to the row that this row is deleted with."""
    return sa.Column(name, Id, sa.ForeignKey(target, ondelete="CASCADE"), **{"nullable": False, **options})


settings = sa.Table(
    "settings",
    metadata,
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("value", sa.Text, nullable=False),
)

# One homepage on one device.
sites = sa.Table(
    "sites",
    metadata,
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
    sa.Column("added_at", Moment, nullable=False),
    sa.Column("due_at", Moment, nullable=False, index=True),
    sa.Column("wait_until", Moment),  # from the host's Retry-After
    sa.Column("failures_in_a_row", sa.Integer, nullable=False),
    sa.Column("failure_kind", sa.Text),  # this and the rest: see `sites.Site`
    sa.Column("scheduled_at", Moment, nullable=False, server_default="0"),
    *(sa.Column(name, sa.Text) for name in ("name", "country", "language")),
    *(sa.Column(name, sa.JSON, nullable=False, server_default="[]") for name in ("groups", "rivals")),
    sa.UniqueConstraint("key", "device"),
    sqlite_autoincrement=True,
)

# The keys of the sites that were joined to this one.
former_addresses = sa.Table(
    "former_addresses",
    metadata,
    sa.Column("key", sa.Text, primary_key=True),
    owner("site_id", "sites.id", primary_key=True),
)

captures = sa.Table(
    "captures",
    metadata,
    sa.Column("id", Id, primary_key=True),
    owner("site_id", "sites.id"),
    sa.Column("captured_at", Moment, nullable=False),
    sa.Column("slot", Moment),  # when it was due; none for an import
    sa.Column("width", sa.Integer, nullable=False),
    sa.Column("height", sa.Integer, nullable=False),
    sa.Column("fold", sa.Integer, nullable=False),
    sa.Column("cut", sa.Boolean, nullable=False),
    sa.Column("article_count", sa.Integer, nullable=False),  # derived
    sa.Column("partial", sa.Text),  # derived; this and the next ones are described in StoredCapture
    sa.Column("source", sa.Text),
    sa.Column("rules", sa.Integer, nullable=False, server_default="1"),  # derived
    sa.Column("from_pixels", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("failed", sa.Text),
    sa.Column("stretch", sa.Integer, nullable=False, server_default="0"),  # derived
    sa.Column("verdict", sa.Text),  # derived
    sa.Column("settings", sa.Text),
    sa.Column("has_layout", sa.Boolean, nullable=False, server_default=sa.true()),
    sa.Column("corrected", sa.Boolean, nullable=False, server_default=sa.false()),  # derived
    sa.Column("stale", sa.Boolean, nullable=False, server_default=sa.false()),  # see `staleness`
    sa.UniqueConstraint("site_id", "captured_at"),
    sqlite_autoincrement=True,
)

# See `evidence`.
evidence_bases = sa.Table(
    "evidence_bases",
    metadata,
    sa.Column("id", Id, primary_key=True),
    owner("site_id", "sites.id", index=True),
    sa.Column("digest", sa.Text, nullable=False, index=True),
    sa.Column("content", sa.LargeBinary, nullable=False),
)

evidence = sa.Table(
    "evidence",
    metadata,
    owner("capture_id", "captures.id", primary_key=True),
    owner("base_id", "evidence_bases.id", nullable=True, index=True),
    sa.Column("survey", sa.LargeBinary),  # never rewritten
    sa.Column("reading", sa.LargeBinary, nullable=False),  # derived, where there is a survey
)

corrections = sa.Table(
    "corrections",
    metadata,
    sa.Column("id", Id, primary_key=True),
    owner("site_id", "sites.id", index=True),
    sa.Column("made_at", Moment, nullable=False),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("details", sa.JSON, nullable=False),  # see Correction
    sqlite_autoincrement=True,
)

failures = sa.Table(
    "failures",
    metadata,
    sa.Column("id", Id, primary_key=True),
    owner("site_id", "sites.id"),
    sa.Column("failed_at", Moment, nullable=False),
    sa.Column("cause", sa.Text, nullable=False),
    sa.UniqueConstraint("site_id", "failed_at"),
)

# A capture's screenshot, from the top down.
tiles = sa.Table(
    "tiles",
    metadata,
    owner("capture_id", "captures.id", primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("digest", sa.Text, nullable=False, index=True),
    sqlite_with_rowid=False,
)

articles = sa.Table(
    "articles",
    metadata,
    sa.Column("id", Id, primary_key=True),
    owner("site_id", "sites.id", index=True),
    sa.Column("url", sa.Text),  # the first that it had
    sqlite_autoincrement=True,
)

# The ids that teasers' keys were given: see `derive.articles.ids`.
article_numbers = sa.Table(
    "article_numbers",
    metadata,
    sa.Column("id", Id, primary_key=True),
    owner("site_id", "sites.id"),
    sa.Column("key", sa.BigInteger, nullable=False),
    sa.Index("ix_article_numbers_key", "site_id", "key"),
    owner("article_id", "articles.id", index=True),
)

# The names that an article goes by: see `identity`.
aliases = sa.Table(
    "aliases",
    metadata,
    sa.Column("name", sa.Text, primary_key=True),
    owner("article_id", "articles.id", primary_key=True, index=True),
    sqlite_with_rowid=False,
)

# What a teaser says and shows. The captures that follow one another share a row for as long as none of it changes.
teasers = sa.Table(
    "teasers",
    metadata,
    sa.Column("id", Id, primary_key=True),
    owner("site_id", "sites.id", index=True),
    sa.Column("article_id", Id, sa.ForeignKey("articles.id", ondelete="SET NULL"), index=True),
    sa.Column("url", sa.Text),  # none for a teaser that was read from pixels, and matched no link
    sa.Column("former_url", sa.Text),  # a URL that the site showed before, and that was seen to redirect to `url`
    sa.Column("headline", sa.Text, nullable=False),
    sa.Column("kicker", sa.Text),
    sa.Column("summary", sa.Text),
    sa.Column("picture", sa.Text),
    sa.Column("fingerprint", sa.BigInteger),  # of the picture's pixels: see `fingerprints`
    sa.Column("kind", sa.Text),  # this and `external` are unknown to version 1 of the rules
    sa.Column("external", sa.Boolean),
    sa.Column("unsure_words", sa.Boolean, nullable=False, server_default=sa.false()),  # see `Placement`
    sa.Column("words", sa.Text, nullable=False),  # under a full-text index: see `search`
    sa.Column("block", sa.Text),  # see `Placement`
    sa.Column("key", sa.BigInteger, nullable=False, server_default="0"),  # see `teaser_key`
    sa.Index("ix_teasers_key", "site_id", "key"),
    sa.Column("first_seen", Moment, nullable=False, server_default="0"),
)

placements = sa.Table(
    "placements",
    metadata,
    owner("capture_id", "captures.id", primary_key=True),
    sa.Column("standing", sa.Integer, primary_key=True),  # 1 is the lead, if any; from 2 by falling prominence
    owner("teaser_id", "teasers.id"),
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
    *(sa.Column(name, sa.Integer) for name in ("card_x", "card_y", "card_width", "card_height")),
    sa.Column("share", sa.Double, nullable=False, server_default="0"),
    sa.Column("corrected", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Index("ix_placements_teaser_id", "teaser_id", "capture_id", "standing", "share"),
    sqlite_with_rowid=False,
)

# The teasers that a page linked, but for which the search had no sure box.
unlocated = sa.Table(
    "unlocated",
    metadata,
    owner("capture_id", "captures.id", primary_key=True),
    owner("teaser_id", "teasers.id", primary_key=True, index=True),
    sqlite_with_rowid=False,
)

# What a capture shows beside its teasers: see Traces.
traces = sa.Table(
    "traces",
    metadata,
    owner("capture_id", "captures.id", primary_key=True),
    sa.Column("text", sa.Text, nullable=False),
    sa.Column("unread_lines", sa.JSON),  # each as x, y, width, height and font size
    sa.Column("loose_pictures", sa.JSON),  # their fingerprints
    sa.Column("links", sa.LargeBinary),
)

# What grouping knows of each wording of a teaser. Any row can be deleted, and is made again: see `derive.sketching`.
sketches = sa.Table(
    "sketches",
    metadata,
    sa.Column("digest", Id, primary_key=True, autoincrement=False),
    owner("site_id", "sites.id", index=True),  # the first that had it
    sa.Column("day", sa.Double, nullable=False, index=True),
    *(sa.Column(name, sa.LargeBinary, nullable=False) for name in ("vector", "pieces")),
    *(sa.Column(name, sa.Text, nullable=False) for name in ("names", "language")),
    sa.Column("nearest", sa.LargeBinary),
)

# Which capture each imported page or visit gave: see `imports`.
imports = sa.Table(
    "imports",
    metadata,
    sa.Column("fingerprint", sa.Text, primary_key=True),
    owner("capture_id", "captures.id", index=True),
    sa.Column("bodies", sa.Integer, nullable=False),
)

# The pages and visits that were no homepage. It only spares rendering them again: see `imports`.
failed_imports = sa.Table(
    "failed_imports",
    metadata,
    sa.Column("fingerprint", sa.Text, primary_key=True),
    sa.Column("circumstances", sa.Text, nullable=False),
    sa.Column("cause", sa.Text, nullable=False),
)

# Where opaque links led. It only spares the sites requests: history does not depend on it.
redirects = sa.Table(
    "redirects",
    metadata,
    sa.Column("id", Id, primary_key=True),
    sa.Column("host", sa.Text, nullable=False, index=True),
    sa.Column("url", sa.Text, nullable=False),
    sa.Column("headline", sa.Text, nullable=False),
    sa.Column("target", sa.Text, nullable=False),
    sa.Column("asked_at", Moment, nullable=False, index=True),
)

alerts = sa.Table(
    "alerts",
    metadata,
    sa.Column("id", Id, primary_key=True),
    owner("site_id", "sites.id", nullable=True),  # none: every site
    sa.Column("target", sa.Text, nullable=False),
    sa.Column("events", sa.JSON, nullable=False),
    sqlite_autoincrement=True,
)

# Alert messages that their receiver has not taken yet.
outbox = sa.Table(
    "outbox",
    metadata,
    sa.Column("id", Id, primary_key=True),
    owner("alert_id", "alerts.id", index=True),
    sa.Column("written_at", Moment, nullable=False),
    sa.Column("title", sa.Text, nullable=False),
    sa.Column("body", sa.Text, nullable=False),
    sa.Column("failures", sa.Integer, nullable=False),
    sa.Column("due_at", Moment, nullable=False),  # of the next try
    sa.Column("html", sa.Text),
)

# The advice that alerts have told a site's desk of.
sent_advice = sa.Table(
    "sent_advice",
    metadata,
    owner("site_id", "sites.id", primary_key=True),
    sa.Column("kind", sa.Text, primary_key=True),
    sa.Column("article_id", Id, primary_key=True),
)

watches = sa.Table(
    "watches",
    metadata,
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("url", sa.Text, nullable=False),
)

word_watches = sa.Table(
    "word_watches",
    metadata,
    sa.Column("key", sa.Text, primary_key=True),  # the same for all spellings of the words
    sa.Column("words", sa.Text, nullable=False),
)

# When digests are sent.
digests = sa.Table(
    "digests",
    metadata,
    sa.Column("id", Id, primary_key=True),
    owner("site_id", "sites.id", nullable=True),  # none: the digest of all sites
    sa.Column("every", sa.Text, nullable=False),
    sa.Column("timezone", sa.Text, nullable=False),
    sa.Column("due_at", Moment, nullable=False),
    sa.Column("sent_at", Moment),
)

# The user's codebook. A topic may have several rows.
topic_queries = sa.Table(
    "topic_queries",
    metadata,
    sa.Column("id", Id, primary_key=True),
    sa.Column("topic", sa.Text, nullable=False),
    sa.Column("query", sa.Text, nullable=False),
)

# Her own codes: see `research.topics`. They have no foreign key, so that deriving articles again cannot delete them.
topic_codes = sa.Table(
    "topic_codes",
    metadata,
    sa.Column("id", Id, primary_key=True),
    sa.Column("edition", sa.Integer, nullable=False),  # counts her imports. An article has the codes of its last
    sa.Column("article_id", Id),
    sa.Column("url", sa.Text),
    sa.Column("topic", sa.Text),
)

# See `research.audits`. An answer outlives its capture.
audit_questions = sa.Table(
    "audit_questions",
    metadata,
    sa.Column("id", Id, primary_key=True),
    sa.Column("seed", sa.BigInteger, nullable=False),
    owner("site_id", "sites.id"),
    sa.Column("capture_id", Id, sa.ForeignKey("captures.id", ondelete="SET NULL"), index=True),
    sa.Column("captured_at", Moment, nullable=False),
    sa.Column("rules", sa.Integer, nullable=False),
    sa.Column("kind", sa.Text, nullable=False),
    *(sa.Column(name, sa.JSON, nullable=False) for name in ("area", "teasers")),
    sa.Column("answer", sa.JSON),
)
