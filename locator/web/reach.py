"""What a form may make the server fetch or send to. On a shared dashboard that is public addresses alone."""

import re
from urllib.parse import urlsplit

from fastapi import HTTPException, Request

from locator.alerts import outbox
from locator.browser.requests.hosts import is_private
from locator.store.sites import web_address
from locator.web.access import Role, role_of

# Of Apprise's many other options, some name a file or a second server.
_PLAIN_OPTIONS = {"to", "cc", "bcc", "from", "name", "reply", "user", "pass", "smtp", "mode", "format", "token", "auth"}
_PLAIN_OPTIONS |= {"channel", "thread", "topic", "priority", "tags", "api-version", "sp", "sv", "sig"}
_LOCAL_SERVICES = {"syslog", "dbus", "glib", "gnome", "kde", "qt", "macosx", "windows"}
_ASK = "whoever runs this dashboard can add it, or allow such addresses with --allow-private"


def check_homepage(request: Request, typed: str) -> None:
    """Refuse a homepage in the server's own network. A file is no web address, and so is refused anywhere."""
    if not _is_limited(request):
        return
    address = urlsplit(web_address(typed))
    host = address.hostname or ""
    if "\\" in address.netloc or "%" in host:  # a browser would read another host out of it
        raise HTTPException(403, f"this address does not name its host plainly; {_ASK}")
    if is_private(host):
        raise HTTPException(403, f"{host} is a private address; {_ASK}")


def check_alert(request: Request, target: str) -> None:
    """Refuse a target on the server or in its network, and options that could name a file."""
    if not _is_limited(request):
        return
    pairs = re.split("[?&;]", target.partition("?")[2])
    options = {pair.partition("=")[0].lower() for pair in pairs if pair}
    if not options <= _PLAIN_OPTIONS:
        raise HTTPException(403, f"this address has an option that could name a file; {_ASK}")
    for service in outbox.notifier(target):
        # Where a service has one fixed server, `host` holds a token, which must not go to a name server.
        takes_host = any("{host}" in template for template in service.templates)
        hosts = [service.host, getattr(service, "smtp_host", None)] if takes_host else []
        is_on_this_machine = service.url().partition(":")[0] in _LOCAL_SERVICES
        if is_on_this_machine or any(is_private(host.strip("[]")) for host in hosts if host):
            raise HTTPException(403, f"this alert would go to a private address; {_ASK}")


def _is_limited(request: Request) -> bool:
    return role_of(request) is not Role.OWNER and not request.app.state.allow_private
