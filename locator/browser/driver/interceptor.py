"""Step between a page and the network: to answer from an archive, to give a password, or to turn a request down."""

import asyncio
from base64 import b64decode, b64encode
from contextlib import suppress
from urllib.parse import unquote, urlsplit

from locator.archives.source import Replay, Reply, Source
from locator.browser.driver.connection import Message, ProtocolError
from locator.browser.driver.devtools import DevTools

_NO_CONTENT = Reply(b"", {}, 204)  # leaves a document in place, where a failure would replace it


class Interceptor:
    """Each request that passes it costs a round trip, so it is off for a live page that does not need it."""

    def __init__(self, devtools: DevTools, source: Source, proxy: str | None) -> None:
        self._devtools, self._source, self._proxy = devtools, source, urlsplit(proxy or "")
        self._refused: set[str] = set()
        self._challenged: set[tuple[str, str]] = set()
        devtools.on("Fetch.requestPaused", lambda event: devtools.start(self._answer(event)))
        devtools.on("Fetch.authRequired", lambda event: devtools.start(self._authenticate(event)))

    async def start(self) -> None:
        if self._refused or self._source.replay or self._source.login or self._proxy.username:
            await self._devtools.send("Fetch.enable", handleAuthRequests=True)

    async def refuse(self, *urls: str) -> None:
        """From now on, a document at one of these addresses has no content, and any other file times out."""
        self._refused.update(urls)
        await self.start()

    async def _answer(self, event: Message) -> None:
        send, request, name = self._devtools.send, event["request"], event["requestId"]
        is_refused, reply = request["url"] in self._refused, None
        if not is_refused:
            if not self._source.replay:
                await send("Fetch.continueRequest", requestId=name)
                return
            # In a thread, since an archive may have to be unpacked first, and other pages wait on this loop.
            reply = await asyncio.to_thread(_replayed, self._source.replay, request)
        if reply := reply or (_NO_CONTENT if event["resourceType"] == "Document" else None):
            headers = [{"name": key, "value": line} for key, text in reply.headers.items() for line in text.split("\n")]
            answer = {"responseCode": reply.status, "responsePhrase": "Stored", "responseHeaders": headers}
            with suppress(ProtocolError):  # a stored header may be one that the browser does not take
                await send("Fetch.fulfillRequest", requestId=name, body=b64encode(reply.body).decode(), **answer)
                return
        await send("Fetch.failRequest", requestId=name, errorReason="TimedOut" if is_refused else "Failed")

    async def _authenticate(self, event: Message) -> None:
        """A password goes to its own site or proxy alone, and once."""
        asker, site, login = event["authChallenge"], urlsplit(self._source.location), None
        if asker.get("source") == "Proxy" and self._proxy.username:
            login = unquote(self._proxy.username), unquote(self._proxy.password or "")
        elif asker.get("source") != "Proxy" and asker["origin"] == f"{site.scheme}://{site.netloc}".lower():
            login = self._source.login
        answer, challenge = {"response": "CancelAuth"}, (event["requestId"], asker["origin"])
        if login and challenge not in self._challenged:
            answer = {"response": "ProvideCredentials", "username": login[0], "password": login[1]}
        self._challenged.add(challenge)
        await self._devtools.send("Fetch.continueWithAuth", requestId=event["requestId"], authChallengeResponse=answer)


def _replayed(replay: Replay, request: Message) -> Reply | None:
    """Stored headers may lack the permission that fonts and modules need; no other site is there to protect."""
    asked = {name.lower(): value for name, value in request["headers"].items()}
    access = {"access-control-allow-origin": asked.get("origin", "*"), "access-control-allow-credentials": "true"}
    if method := asked.get("access-control-request-method"):
        headers = asked.get("access-control-request-headers", "*")
        return Reply(b"", access | {"access-control-allow-methods": method, "access-control-allow-headers": headers})
    sent = b"".join(b64decode(part.get("bytes", "")) for part in request.get("postDataEntries", ()))
    reply = replay(request["method"], request["url"], sent)
    return reply and reply._replace(headers=reply.headers | access | {"content-length": str(len(reply.body))})
