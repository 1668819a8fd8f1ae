"""What a form may make the server fetch or send to. On a shared dashboard that is public addresses alone."""

import re
from typing import Any
from urllib.parse import urlsplit

from fastapi import HTTPException, Request

from locator.alerts import outbox
from locator.browser.requests.hosts import is_private
from locator.store.tracking.sites import web_address
from locator.web.access import Role, role_of

# Of Apprise's many other options, some name a file or a second server.
_PLAIN_OPTIONS = {"to", "cc", "bcc", "from", "name", "reply", "user", "pass", "smtp", "mode", "format", "token", "auth"}
_PLAIN_OPTIONS |= {"channel", "thread", "topic", "priority", "tags", "api-version", "sp", "sv", "sig"}
_LOCAL_SERVICES = {"syslog", "dbus", "glib", "gnome", "kde", "qt", "macosx", "windows"}
_ASK = "whoever runs this dashboard can add it, or allow such addresses with --allow-private"


def check_homepage(request: Request, typed: str) -> None:
    """Refuse a homepage in the server's own network. A file is no web address, and so is refused anywhere."""
    if not is_limited(request):
        return
    address = urlsplit(web_address(typed))
    host = address.hostname or ""
    if "\\" in address.netloc or "%" in host:  # a browser would read another host out of it
        raise HTTPException(403, f"this address does not name its host plainly; {_ASK}")
    if is_private(host):
        raise HTTPException(403, f"{host} is a private address; {_ASK}")


def confined_alert(request: Request, target: str) -> str:
    """The target, made to follow no redirect. One in the server's network is refused, like options that name files."""
    if not is_limited(request):
        return target
    pairs = re.split("[?&;]", target.partition("?")[2])
    options = {pair.partition("=")[0].lower() for pair in pairs if pair}
    if not options <= _PLAIN_OPTIONS:
        raise HTTPException(403, f"this address has an option that could name a file; {_ASK}")
    if any(map(_takes_host, outbox.notifier(target))):
        target += f"{'&' if '?' in target else '?'}redirect=no"
    for service in outbox.notifier(target):
        hosts = [service.host, getattr(service, "smtp_host", None)] if _takes_host(service) else []
        is_on_this_machine = service.url().partition(":")[0] in _LOCAL_SERVICES
        if is_on_this_machine or any(is_private(host.strip("[]")) for host in hosts if host):
            raise HTTPException(403, f"this alert would go to a private address; {_ASK}")
        if hosts and service.redirects:  # the option did not reach it: there are several addresses, say
            raise HTTPException(403, f"give one plain address for each alert; {_ASK}")
    return target


def _takes_host(service: Any) -> bool:
    """Where a service has one fixed server, its `host` holds a token, which must not go to a name server."""
    return any("{host}" in template for template in service.templates)


def is_limited(request: Request) -> bool:
    """Whether the visitor may name public addresses alone."""
    return role_of(request) is not Role.OWNER and not request.app.state.allow_private
