"""The user's codebook and her own codes. Watched words keep their meaning, now that queries have operators."""

import re

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

Id = sa.BigInteger().with_variant(sa.Integer, "sqlite")
_QUOTES = '"“”„«»「」'
_FORMER_TOKEN = re.compile(f"[{_QUOTES}][^{_QUOTES}]*[{_QUOTES}]|([^\\s,，、]+)")


def upgrade() -> None:
    op.create_table(
        "topic_queries",
        sa.Column("id", Id, primary_key=True),
        sa.Column("topic", sa.Text, nullable=False),
        sa.Column("query", sa.Text, nullable=False),
    )
    op.create_table(
        "topic_codes",
        sa.Column("id", Id, primary_key=True),
        sa.Column("edition", sa.Integer, nullable=False),
        sa.Column("article_id", Id),
        sa.Column("url", sa.Text),
        sa.Column("topic", sa.Text),
    )
    connection, watches = op.get_bind(), sa.table("word_watches", sa.column("key"), sa.column("words"))
    for key, words in connection.execute(sa.select(watches)).all():
        connection.execute(sa.update(watches).filter_by(key=key).values(words=_FORMER_TOKEN.sub(_as_words, words)))


def _as_words(token: re.Match[str]) -> str:
    """A hyphen, like a bracket before, joins the words on either side into a phrase."""
    if not token[1]:
        return token[0]
    word = re.sub("[()]", "-", token[1].strip("()"))
    return word.lower() if word in ("AND", "OR", "NOT") else word
