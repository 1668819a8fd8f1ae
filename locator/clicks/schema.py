"""The tables of clicks. They hold nothing about a reader, and no URL in the clear."""

import numpy as np
import sqlalchemy as sa

from locator.store.schema import Id, metadata, owner

COUNT = np.dtype([("second", "<u2"), ("mark", "<u2"), ("count", "<u4")])  # the second is counted from the hour

# What was clicked, by the hashed names of `store.identity`. Its article is looked up when it is read, so it makes
# no difference whether the click or the capture was stored first.
links = sa.Table(
    "click_links",
    metadata,
    sa.Column("id", Id, primary_key=True),
    owner("site_id", "sites.id"),
    sa.Column("address", sa.Text, nullable=False),
    sa.Column("key", sa.Text, nullable=False, index=True),
    sa.Column("story", sa.Text, index=True),
    sa.UniqueConstraint("site_id", "address"),
)

# One link's clicks in one hour, as one source counted them. Packing the hour keeps a busy day to a few thousand rows.
clicks = sa.Table(
    "clicks",
    metadata,
    owner("site_id", "sites.id", primary_key=True),
    sa.Column("hour", sa.BigInteger, primary_key=True),  # its start, in seconds since 1970
    owner("link_id", "click_links.id", primary_key=True, index=True),
    sa.Column("source", sa.Text, primary_key=True),
    sa.Column("span", sa.Integer, primary_key=True),  # the seconds that each count covers
    sa.Column("total", sa.BigInteger, nullable=False),
    sa.Column("counts", sa.LargeBinary, nullable=False),  # `COUNT` records
)
