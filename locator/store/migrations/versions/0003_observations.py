"""Captures and teasers become observations, which stand without the articles that are derived from them.

The articles themselves are derived again when `Store` opens: see `locator.derive.deriving`.
"""

import re
from collections import defaultdict
from urllib.parse import parse_qsl, unquote, urlsplit

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

Id = sa.BigInteger().with_variant(sa.Integer, "sqlite")
# What PostgreSQL calls a foreign key. SQLite's have no name, and need one to be dropped.
FOREIGN_KEY_NAMES = {"fk": "%(table_name)s_%(column_0_name)s_fkey"}


def upgrade() -> None:
    _extend_captures()
    _extend_placements()
    _free_teasers_from_articles()
    _move_unlocated_to_a_table()
    _note_redirects()


def _extend_captures() -> None:
    op.add_column("captures", sa.Column("partial", sa.Text))
    op.add_column("captures", sa.Column("source", sa.Text))
    op.add_column("captures", sa.Column("rules", sa.Integer, nullable=False, server_default="1"))
    op.add_column("captures", sa.Column("from_pixels", sa.Boolean, nullable=False, server_default=sa.false()))


def _extend_placements() -> None:
    for name in ("card_x", "card_y", "card_width", "card_height"):
        op.add_column("placements", sa.Column(name, sa.Integer))
    op.add_column("placements", sa.Column("share", sa.Double, nullable=False, server_default="0"))
    op.execute(
        "UPDATE placements SET share = round(10000 * prominence / page.total) / 10000"
        " FROM (SELECT capture_id, sum(prominence) AS total FROM placements GROUP BY capture_id) AS page"
        " WHERE page.capture_id = placements.capture_id AND page.total > 0"
    )


def _free_teasers_from_articles() -> None:
    with op.batch_alter_table("articles", table_kwargs={"sqlite_autoincrement": True}) as table:
        table.alter_column("url", nullable=True)
    op.add_column("teasers", sa.Column("site_id", Id))
    op.execute("UPDATE teasers SET site_id = (SELECT site_id FROM articles WHERE articles.id = teasers.article_id)")
    with op.batch_alter_table("teasers", naming_convention=FOREIGN_KEY_NAMES) as table:
        table.alter_column("site_id", nullable=False)
        table.alter_column("url", nullable=True)
        table.alter_column("article_id", nullable=True)
        table.drop_constraint("teasers_article_id_fkey", type_="foreignkey")
        table.create_foreign_key("teasers_article_id_fkey", "articles", ["article_id"], ["id"], ondelete="SET NULL")
        table.create_foreign_key("teasers_site_id_fkey", "sites", ["site_id"], ["id"], ondelete="CASCADE")
        table.create_index("ix_teasers_site_id", ["site_id"])
        for name in ("former_url", "kicker", "summary", "kind"):
            table.add_column(sa.Column(name, sa.Text))
        table.add_column(sa.Column("external", sa.Boolean))
        table.add_column(sa.Column("fingerprint", sa.BigInteger))


def _move_unlocated_to_a_table() -> None:
    """Each capture held a list of articles. Their teasers stand in for them."""
    unlocated = op.create_table(
        "unlocated",
        sa.Column("capture_id", Id, sa.ForeignKey("captures.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("teaser_id", Id, sa.ForeignKey("teasers.id", ondelete="CASCADE"), primary_key=True, index=True),
        sqlite_with_rowid=False,
    )
    op.execute(
        "INSERT INTO teasers (site_id, article_id, url, headline, folded_headline)"
        " SELECT site_id, id, url, '', '' FROM articles"
        " WHERE NOT EXISTS (SELECT 1 FROM teasers WHERE teasers.article_id = articles.id) ORDER BY id"
    )
    connection = op.get_bind()
    first_teasers = connection.execute(sa.text("SELECT article_id, min(id) FROM teasers GROUP BY article_id"))
    teaser_of: dict[int, int] = dict(first_teasers.all())
    lists = sa.text("SELECT id, unlocated FROM captures WHERE unlocated IS NOT NULL").columns(unlocated=sa.JSON)
    rows = [
        {"capture_id": capture_id, "teaser_id": teaser_of[article_id]}
        for capture_id, article_ids in connection.execute(lists)
        for article_id in article_ids
    ]
    op.bulk_insert(unlocated, rows)
    op.execute("ALTER TABLE captures DROP COLUMN unlocated")


def _note_redirects() -> None:
    """Redirects were not kept. One was seen wherever an article got a URL with another path and no id in common."""
    connection = op.get_bind()
    with_several_urls = "SELECT article_id FROM teasers GROUP BY article_id HAVING count(DISTINCT url) > 1"
    query = f"SELECT id, article_id, url FROM teasers WHERE article_id IN ({with_several_urls}) ORDER BY id"
    known: dict[int, set[str]] = defaultdict(set)
    latest_url: dict[int, str] = {}
    redirects = []
    for teaser_id, article_id, url in connection.execute(sa.text(query)):
        names = _released_names(url)
        if known[article_id] and not known[article_id] & names:
            redirects.append({"id": teaser_id, "url": latest_url[article_id]})
        known[article_id] |= names
        latest_url[article_id] = url
    if redirects:
        connection.execute(sa.text("UPDATE teasers SET former_url = :url WHERE id = :id"), redirects)


# What follows is how the release that wrote schema 0002 found ids in URLs. It must not follow today's rules.
_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
_DATE = re.compile(r"(19|20)\d\d(0[1-9]|1[0-2])(([0-2]\d|3[01])(([01]\d|2[0-3])[0-5]\d)?)?")
_CODE = re.compile(r".*(\d{5}|\d[a-z]{1,4}\d).*|(?=.{10,16}$)[a-z]+\d+[a-z]+", re.IGNORECASE | re.ASCII)


def _released_names(url: str) -> set[str]:
    """The path and the ids, by any of which that release could join two URLs."""
    parts = urlsplit(url)
    path = unquote(parts.path).rstrip("/")
    names = {path, *(value for _, value in parse_qsl(parts.query) if _was_id(value))}
    if uuid := _UUID.search(path):
        return {*names, uuid[0]}
    for segment in path.split("/"):
        words = re.findall(r"[^\W_]+", segment)
        names.update(word for word in words if _was_id(word) or (len(word) > 8 and word.isdigit()))
    return names


def _was_id(word: str) -> bool:
    if word.isdigit():
        return len(word) >= 5 and not _DATE.fullmatch(word)
    return len(word) >= 6 and bool(_CODE.fullmatch(word))
