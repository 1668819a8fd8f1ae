"""Once after an upgrade, file a store's articles under today's names, and decide again about the doubtful ones."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import sqlalchemy as sa

from locator import urls
from locator.store import upgrades
from locator.store.base import BaseStore
from locator.store.database import SCHEMA_LOCK
from locator.store.news import articles, identity
from locator.store.news.articles import StoredTeaser
from locator.urls import slots

# Raised with each release whose `urls` or `identity` join other teasers than before.
IDENTITY_VERSION = "4"
_SETTING = "identity_version"


def bring_up_to_date(store: BaseStore) -> None:
    """It happens whole or not at all."""
    if store.setting(_SETTING) == IDENTITY_VERSION:
        return
    with store.writing() as connection:
        store.lock(connection, SCHEMA_LOCK)
        if upgrades.swap_setting(connection, _SETTING, IDENTITY_VERSION) == IDENTITY_VERSION:
            return  # another process was quicker
        for site_id in upgrades.renew_keys(connection):
            identify_again(connection, site_id)


def identify_again(connection: sa.Connection, site_id: int) -> None:
    """Apply today's rule for the same article to a site. Most articles have one address and no namesake, and stay."""
    from locator.derive.derivation import Derivation

    derivation = Derivation(connection, site_id)
    linked = [each for each in articles.teasers_of_site(connection, site_id) if each.url]
    names = {url: identity.filing_names(url) for url in {each.address for each in linked}}
    identity.add_aliases(connection, {(name, each.article_id or 0) for each in linked for name in names[each.address]})
    in_doubt = _articles_in_doubt(linked, names)
    for teaser in linked:
        if teaser.article_id in in_doubt:
            derivation.identify_again(teaser.first_seen)
    derivation.finish()


def _articles_in_doubt(linked: Sequence[StoredTeaser], names: Mapping[str, list[str]]) -> set[int | None]:
    """Those with several addresses or a name that another has too, and those that `succession` may split or join."""
    addresses: dict[int | None, set[str]] = defaultdict(set)
    bearers: dict[str, set[int | None]] = defaultdict(set)
    lookalikes: dict[str, set[int | None]] = defaultdict(set)
    for each in linked:
        is_slot = each.headline and slots.may_be_slot(each.address)
        addresses[each.article_id].add(names[each.address][0] + (each.headline if is_slot else ""))
        for name in names[each.address]:
            bearers[name].add(each.article_id)
        if not urls.story_id(each.address):
            for shown in filter(None, (each.headline, each.picture)):
                lookalikes[shown].add(each.article_id)
    return {article_id for article_id, own in addresses.items() if len(own) > 1}.union(
        *(sharing for sharing in bearers.values() if len(sharing) > 1),
        *(sharing for sharing in lookalikes.values() if len(sharing) == 2),
    )
