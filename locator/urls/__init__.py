"""When two URLs are the same article, and when two are the same picture. One rule serves searching and tracking.

- `spelling`: the parts of a URL that never matter.
- `counters`: links that stand for another address.
- `ids`: what in a URL names a story, and how surely.
- `keys`: the names under which a URL is filed.
- `mentions`: what the headlines and slugs of two links tell of each other.
- `articles`: the rule itself, which also weighs what one page's links tell of each other.
- `numbering`: whether an address is dated or numbered.
- `sites`: which hosts are one site.
- `slots`: addresses that hold one story after another.
- `pictures`: one picture at several sizes.

The tracking store keeps hashes of `address` and `names`: a change to their answers needs a migration.
"""

from locator.urls.articles import PageLinks
from locator.urls.counters import is_advert, is_counter, target
from locator.urls.ids import has_slug, names_story, without_tokens
from locator.urls.keys import article_key, names, story_id
from locator.urls.mentions import Mention
from locator.urls.numbering import Numbering, numbering
from locator.urls.pictures import picture_key
from locator.urls.sites import on_one_site, site_name
from locator.urls.spelling import Address, address, is_web_address, on_site, original, with_scheme

__all__ = [
    "Address",
    "Mention",
    "Numbering",
    "PageLinks",
    "address",
    "article_key",
    "has_slug",
    "is_advert",
    "is_counter",
    "is_web_address",
    "names",
    "names_story",
    "numbering",
    "on_one_site",
    "on_site",
    "original",
    "picture_key",
    "site_name",
    "story_id",
    "target",
    "with_scheme",
    "without_tokens",
]
