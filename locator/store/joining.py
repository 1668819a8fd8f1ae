"""Handing all of one site's rows over to another. `derive.joining` sees to what is derived from them."""

from datetime import timedelta
from itertools import count

import sqlalchemy as sa

from locator.store.clicks import clicks, links
from locator.store.schema import captures, digests, former_addresses, metadata, sites
from locator.store.tracking.sites import Site

_SCHEDULE = ("state", "every", "timezone", "added_at", "due_at", "scheduled_at", "ignore_robots", "options")


def hand_over(connection: sa.Connection, old: Site, heir: Site) -> None:
    """Give `heir` the rows of `old`, which is deleted. Of a row that both have, it keeps its own."""
    _make_room_for_captures(connection, old, heir)
    _share_links(connection, old, heir)
    connection.execute(sa.insert(former_addresses).values(key=old.key, site_id=old.id))
    for table in (each for each in metadata.sorted_tables if "site_id" in each.c):
        moving = sa.update(table).where(table.c.site_id == old.id).values(site_id=heir.id)
        connection.execute(moving.where(*(~_has_twin(table, key, heir) for key in _keys_within_a_site(table))))
    _inherit_settings(connection, old, heir)
    connection.execute(sa.delete(sites).filter_by(id=old.id))


def _make_room_for_captures(connection: sa.Connection, old: Site, heir: Site) -> None:
    """A site has one capture in any second. Where both have one, the old site's takes the next second that is free."""
    own, heirs = (
        set(connection.scalars(sa.select(captures.c.captured_at).filter_by(site_id=n.id))) for n in (old, heir)
    )
    taken = own | heirs
    for at in sorted(own & heirs):
        free = next(later for n in count(1) if (later := at + timedelta(seconds=n)) not in taken)
        taken.add(free)
        connection.execute(sa.update(captures).filter_by(site_id=old.id, captured_at=at).values(captured_at=free))


def _share_links(connection: sa.Connection, old: Site, heir: Site) -> None:
    """File the old site's clicks under the heir's links. Of two counts of an hour by one source, the fuller stays."""
    twin = links.alias()
    pairs = sa.select(links.c.id, twin.c.id).join(twin, twin.c.address == links.c.address)
    for old_id, new_id in connection.execute(pairs.where(links.c.site_id == old.id, twin.c.site_id == heir.id)).all():
        connection.execute(sa.update(clicks).filter_by(link_id=old_id).values(link_id=new_id))
    other = clicks.alias()
    same = (other.c[name] == clicks.c[name] for name in ("hour", "link_id", "source", "span"))
    is_outdone = sa.exists().where(other.c.site_id == old.id, *same, other.c.total > clicks.c.total)
    connection.execute(sa.delete(clicks).where(clicks.c.site_id == heir.id, is_outdone))


def _keys_within_a_site(table: sa.Table) -> list[list[str]]:
    """The sets of columns in which no two rows of one site may agree."""
    if table is digests:  # a site has one schedule
        return [[]]
    unique = (each for each in table.constraints if isinstance(each, sa.UniqueConstraint | sa.PrimaryKeyConstraint))
    return [[name for name in each.columns.keys() if name != "site_id"] for each in unique if "site_id" in each.columns]  # noqa: SIM118


def _has_twin(table: sa.Table, key: list[str], site: Site) -> sa.Exists:
    twin = table.alias()
    return sa.exists().where(twin.c.site_id == site.id, *(twin.c[name] == table.c[name] for name in key))


def _inherit_settings(connection: sa.Connection, old: Site, heir: Site) -> None:
    """The heir takes what it lacks of the description and the schedule, and the old site's place among rivals."""
    if heir.state == "archived":
        connection.execute(sa.update(sites).filter_by(id=heir.id).values({n: getattr(old, n) for n in _SCHEDULE}))
    described = {name: getattr(heir, name) or getattr(old, name) for name in ("name", "country", "language", "rivals")}
    groups = list(dict.fromkeys(heir.groups + old.groups))
    connection.execute(sa.update(sites).filter_by(key=heir.key).values(**described, groups=groups))
    for site_id, key, rivals in connection.execute(sa.select(*sites.c["id", "key", "rivals"])).all():
        renamed = sorted({heir.key if each == old.key else each for each in rivals} - {key})
        if renamed != rivals:
            connection.execute(sa.update(sites).filter_by(id=site_id).values(rivals=renamed))
