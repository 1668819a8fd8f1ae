"""What reading a screenshot left in doubt: a headline's words, lines that were not read, pictures with no teaser."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("teasers", sa.Column("unsure_words", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("page_texts", sa.Column("unread_lines", sa.JSON))
    op.add_column("page_texts", sa.Column("loose_pictures", sa.JSON))
