"""Which hosts are one site, by the Public Suffix List that comes with `publicsuffixlist`."""

from functools import cache

from publicsuffixlist import PublicSuffixList

from locator.urls.spelling import address, is_web_address


def domain_of(host: str) -> str:
    """The domain that an owner registered. A host that has none, such as a local one, is a site at each port.

    >>> domain_of("news.post.co.uk"), domain_of("post.github.io"), domain_of("127.0.0.1:8000")
    ('post.co.uk', 'post.github.io', '127.0.0.1:8000')
    """
    name = host.partition(":")[0]
    is_named = name.rpartition(".")[2][:1].isalpha()  # no IP address
    return (_suffixes().privatesuffix(name) if is_named else None) or host


def site_name(host: str) -> str:
    """The name that an outlet's hosts share, also under several countries' domains.

    >>> site_name("news.post.co.uk"), site_name("gaceta.gob.mx"), site_name("127.0.0.1:8000")
    ('post', 'gaceta', '127.0.0.1:8000')
    """
    domain = domain_of(host)
    return domain if domain.replace(".", "").replace(":", "").isdigit() else domain.partition(".")[0]


def on_one_site(a: str, b: str) -> bool:
    """Whether two URLs have one domain, whatever their subdomains.

    >>> on_one_site("https://api.post.co.uk/a", "http://post.co.uk"), on_one_site("http://a.co.uk", "http://b.co.uk")
    (True, False)
    """
    return is_web_address(a) and is_web_address(b) and domain_of(address(a).host) == domain_of(address(b).host)


@cache
def _suffixes() -> PublicSuffixList:
    return PublicSuffixList()
