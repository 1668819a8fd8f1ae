import base64
import gzip
import json
import socket
import zipfile
from datetime import UTC, datetime
from io import BytesIO

import brotli
import pytest
from hypothesis import given
from hypothesis import strategies as st
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from locator.archives import resolve
from locator.errors import CaptureError, InputError
from tests.browser.pages import CARD, HOME, OTHERS, PICTURE, STORY, SVG, document, links, mhtml, picture_top

MOMENT = datetime(2019, 5, 6, 7, 8, 9, tzinfo=UTC)
HTML = {"Content-Type": "text/html; charset=utf-8"}
BUILT = document(
    "<script>fetch('/feed?_=' + Date.now()).then(r => r.text()).then(t => document.body.innerHTML = t)</script><body>"
)


def warc(*responses, packed=True):
    """Each response is (url, status, headers, body), and may end with its date."""
    file = BytesIO()
    writer = WARCWriter(file, gzip=packed)
    for url, status, headers, body, *date in responses:
        body = body.encode() if isinstance(body, str) else body
        http = StatusAndHeaders(f"{status} Reason", list(headers.items()), protocol="HTTP/1.1")
        about = {"WARC-Date": date[0] if date else "2019-05-06T07:08:09Z"}
        writer.write_record(
            writer.create_warc_record(
                url, "response", BytesIO(body), len(body), http_headers=http, warc_headers_dict=about
            )
        )
    return file.getvalue()


def wacz(*responses):
    file = BytesIO()
    with zipfile.ZipFile(file, "w") as package:
        package.writestr("archive/data.warc.gz", warc(("https://other.example/", 200, HTML, OTHERS), *responses))
        package.writestr("pages/pages.jsonl", f'{{"format": "json-pages-1.0"}}\n{{"url": "{HOME}"}}\n')
    return file.getvalue()


def har(*responses):
    def entry(url, status, headers, body):
        is_text = isinstance(body, str)
        content = {"text": body} if is_text else {"text": base64.b64encode(body).decode(), "encoding": "base64"}
        pairs = [{"name": name, "value": value} for name, value in headers.items()]
        return {
            "startedDateTime": "2019-05-06T09:08:09.123+02:00",
            "request": {"method": "GET", "url": url},
            "response": {"status": status, "headers": pairs, "content": content},
        }

    return json.dumps({"log": {"entries": [entry(*each) for each in responses]}}).encode()


def chunked(body):
    return b"%x\r\n%b\r\n0\r\n\r\n" % (len(body), body)


PICTURES = ((f"{HOME}story.svg", 302, {"Location": "//cdn.example/1.svg"}, ""), ("https://cdn.example/1.svg", *SVG))
RECORDED = (
    ("http://courier.example/", 301, {"Location": HOME, **HTML}, ""),
    (HOME, 200, HTML, BUILT),
    (f"{HOME}feed?_=1557126489000", 200, HTML, CARD),
    *PICTURES,
)
ENCODED = HTML | {"Content-Encoding": "br", "Transfer-Encoding": "chunked"}
FILES = {
    "page.mhtml": lambda: mhtml(CARD),
    "renamed mhtml.txt": lambda: mhtml(CARD),
    "bom and unix line ends.MHT": lambda: b"\xef\xbb\xbf" + mhtml(CARD).replace(b"\r\n", b"\n"),
    "never paints.mhtml": lambda: mhtml(f"<link rel=stylesheet href={HOME}>{CARD}"),
    "page.warc": lambda: warc(*RECORDED, packed=False),
    "page.warc.gz": lambda: warc(*RECORDED),
    "packed whole.warc.gz": lambda: gzip.compress(warc(*RECORDED, packed=False)),
    "encoded.warc": lambda: warc((HOME, 200, ENCODED, chunked(brotli.compress(document(CARD).encode()))), *PICTURES),
    "already decoded.warc": lambda: warc((HOME, 200, HTML | {"Content-Encoding": "gzip"}, document(CARD)), *PICTURES),
    "article first.warc": lambda: warc((f"{HOME}a", 200, HTML, OTHERS), *RECORDED),
    "page.wacz": lambda: wacz(*RECORDED),
    "page.har": lambda: har(*RECORDED),
    "bom.har": lambda: b"\xef\xbb\xbf" + har(*RECORDED),
}
BAD_FILES = {
    "is empty": lambda: b"",
    "not a page or an archive": lambda: b"\x89PNG\r\n\x1a\n\0\0<",
    "last part is missing": lambda: mhtml(CARD)[:-200],
    "cut off or damaged before its page": lambda: warc(*RECORDED)[:200],
    "not a WARC": lambda: gzip.compress(b"some other text\n"),
    "not a WARC or WACZ": lambda: wacz(*RECORDED)[:-60],
    "holds no page": lambda: warc(*PICTURES),
    "not a HAR": lambda: b'{"cookies": []}',
    "without the content": lambda: har((HOME, 200, HTML, "")),
}


@pytest.fixture
def saved(tmp_path):
    def save(name, content):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.mark.parametrize(
    ("typed", "location"),
    [
        ("courier.example", "https://courier.example"),
        (" 'www.courier.example/world/index.html?a=1' ", "https://www.courier.example/world/index.html?a=1"),
        ("localhost:8000/", "http://localhost:8000/"),
        ("HTTP://Courier.example", "HTTP://Courier.example"),
        ("https://me:secret@courier.example/", HOME),
        (f"web.archive.org/web/2019id_/{HOME}", f"https://web.archive.org/web/2019/{HOME}"),
    ],
)
def test_urls_as_people_type_them(typed, location):
    assert resolve(typed).location == location


@pytest.mark.parametrize(
    "typed", ["", "page.mhtml", "saved/page", "ftp://courier.example", "http://", "http://a:b/", "javascript:1"]
)
def test_what_is_no_homepage_is_refused(typed):
    with pytest.raises(InputError):
        resolve(typed)


@given(st.builds(str.__add__, st.sampled_from(["", "http://", "file://", "x.warc#"]), st.text(max_size=30)))
def test_any_text_is_a_source_or_an_input_error(text):
    try:
        assert resolve(text).location
    except InputError as error:
        assert str(error)


@pytest.mark.parametrize("name", FILES)
def test_a_saved_source_gives_its_page_address_and_time(browser, saved, name):
    with browser.open(saved(name, FILES[name]())) as tab:
        assert (tab.url, tab.captured_at, tab.live) == (HOME, MOMENT, False)
        assert (links(tab), picture_top(tab)) == ([HOME + STORY[1:]], 0)


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_refused_with_its_cause(saved, cause):
    with pytest.raises(InputError, match=cause):
        resolve(saved("file", BAD_FILES[cause]()))


def test_a_file_past_the_limit_is_refused(saved):
    path = saved("page.html", CARD)
    with path.open("ab") as file:
        file.write(b" " * 1000)
        file.truncate(51 << 20)
    with pytest.raises(InputError, match="limit for its kind is 50 MB"):
        resolve(path)


def test_an_archived_error_is_a_failed_capture(browser, saved):
    with pytest.raises(CaptureError, match="HTTP 503"):
        browser.open(saved("page.warc", warc((HOME, 503, HTML, OTHERS))))


def test_each_visit_in_an_archive_opens_with_its_own_data(browser, saved):
    days = {"2019-05-06T07:08:09Z": "/first", "2019-05-07T07:08:09Z": "/second"}
    records = [
        record
        for date, path in days.items()
        for record in (
            (HOME, 200, HTML, BUILT, date),
            (f"{HOME}feed?_=1557126489000", 200, HTML, CARD.replace(STORY, path), date),
        )
    ]
    seen = []
    path = saved("days.warc", warc(*records))
    for day in ("20190506", "20190507"):
        with browser.open(f"{path}#{day}/{HOME}") as tab:
            seen.append((tab.captured_at.day, *links(tab)))
    assert seen == [(6, f"{HOME}first"), (7, f"{HOME}second")]


def test_visits_before_and_after_a_move_to_https_are_all_listed(saved):
    visits = {"http://courier.example/": "2015-05-06T07:08:09Z", HOME: "2019-05-06T07:08:09Z"}
    path = saved("years.warc", warc(*((url, 200, HTML, CARD, date) for url, date in visits.items())))
    opened = [resolve(f"{path}#{year}/{HOME}") for year in (2015, 2019)]
    assert [(each.location, each.captured_at.year) for each in opened] == [*zip(visits, (2015, 2019), strict=True)]


def test_a_revisit_without_a_digest_takes_no_other_record_s_body(saved):
    def record(kind, url, status, body=""):
        block = f"HTTP/1.1 {status} Reason\r\nContent-Type: text/html\r\n\r\n{body}"
        about = f"WARC-Type: {kind}\r\nWARC-Target-URI: {url}\r\nContent-Length: {len(block)}"
        return f"WARC/1.0\r\n{about}\r\n\r\n{block}\r\n\r\n"

    source = resolve(saved("page.warc", record("response", HOME, 200, CARD) + record("revisit", f"{HOME}feed", 304)))
    assert source.replay("GET", HOME).body == CARD.encode()
    assert source.replay("GET", f"{HOME}feed") is None


@pytest.mark.parametrize(
    "address",
    [
        f"<!-- saved from url=(0024){HOME} --><script>onload = () => document.body.remove()</script>",
        f"<base href={HOME}>",
        f"<link rel=canonical href={HOME}>",
        f"<meta property=og:url content={HOME}>",
    ],
)
def test_a_saved_page_is_seen_at_its_own_address_with_its_files(browser, saved, address):
    saved("My page_files/story.svg", PICTURE)
    with browser.open(
        saved("My page.html", document(address + CARD.replace("/story.svg", "./My page_files/story.svg")))
    ) as tab:
        assert (tab.url, links(tab), picture_top(tab)) == (HOME, [HOME + STORY[1:]], 0)


@pytest.mark.parametrize(
    ("encoding", "tag"), [("cp1251", "<meta charset=windows-1251>"), ("utf-16", ""), ("utf-8", "")]
)
def test_a_saved_page_keeps_its_text(browser, saved, encoding, tag):
    headline = "Шлюзы на реке снова открыты для барж"
    with browser.open(saved("page.html", f"{tag}<a href=/a>{headline}</a>".encode(encoding))) as tab:
        assert tab.evaluate("document.links[0].text") == headline


def test_a_saved_page_without_an_encoding_is_read_by_its_site_s_country(browser, saved):
    headline = "Rail fares rise by £40 a year"
    page = f"<link rel=canonical href=https://courier.example.co.uk/><a href=/a>{headline}</a>"
    with browser.open(saved("page.html", page.encode("cp1252"))) as tab:
        assert tab.evaluate("document.links[0].text") == headline


def test_a_deeply_nested_page_still_gives_its_address(saved):
    assert resolve(saved("page.html", "<div>" * 300_000 + f"<link rel=canonical href={HOME}>")).url == HOME


def test_a_saved_page_reads_nothing_outside_its_folder(browser, saved):
    secret = saved("secret.txt", "classified")
    saved("page/own.txt", "own")
    (secret.parent / "page/link.txt").symlink_to(secret)
    urls = ["own.txt", "../secret.txt", "..%2Fsecret.txt", "link.txt", str(secret), f"/{secret}", secret.as_uri()]
    script = f"for (const url of {urls}) fetch(url).then(r => r.text()).then(t => document.title += ' ' + t)"
    with browser.open(saved("page/index.html", document(f"{CARD}<script>{script}</script>"))) as tab:
        assert tab.evaluate("document.title") == "The Courier own"


@pytest.mark.parametrize("kind", ["html", "mhtml", "warc"])
def test_a_saved_source_makes_no_connection(browser, saved, kind):
    with socket.create_server(("127.0.0.1", 0)) as tcp, socket.socket(type=socket.SOCK_DGRAM) as udp:
        udp.bind(("127.0.0.1", 0))
        host = f"127.0.0.1:{tcp.getsockname()[1]}"
        body = f"""{CARD}<link rel=preconnect href=http://{host}><link rel=prefetch href=http://{host}/a>
            <img src=http://{host}/b><iframe src=http://{host}/c></iframe><script>
            new WebSocket("ws://{host}"); navigator.sendBeacon("http://{host}/d"); open("http://{host}/e");
            new Worker(URL.createObjectURL(new Blob(['fetch("http://{host}/f"); new WebSocket("ws://{host}")'])));
            new SharedWorker(URL.createObjectURL(new Blob(['fetch("http://{host}/g")'])));
            const peer = new RTCPeerConnection({{iceServers: [{{urls: "stun:127.0.0.1:{udp.getsockname()[1]}"}},
                {{urls: "turn:{host}?transport=tcp", username: "a", credential: "b"}}]}});
            peer.createDataChannel("x"); peer.setLocalDescription();
            setTimeout(() => {{ document.title = "ran"; location = "http://{host}/h" }}, 400)</script>"""
        page = document(f"<link rel=canonical href=http://{host}/>{body}")
        content = {"html": page, "mhtml": mhtml(body), "warc": warc((f"http://{host}/", 200, HTML, page))}[kind]
        with browser.open(saved(f"page.{kind}", content), wanted=[]) as tab:
            assert (tab.evaluate("document.title") == "ran") == (kind != "mhtml")
            assert tab.follow(f"http://{host}/i") == []
        for listener, receive in ((tcp, tcp.accept), (udp, lambda: udp.recv(1))):
            listener.setblocking(False)
            with pytest.raises(BlockingIOError):
                receive()


def test_a_wayback_url_gives_the_original_page_without_the_toolbar(browser, site):
    """The service redirects to its nearest snapshot, adds a toolbar, and prefixes the links that it finds."""
    prefix = "/web/20190506070809"
    site.add(f"{prefix}im_/{HOME}story.svg", SVG)
    card = CARD.replace('src="/', f'src="{prefix}im_/{HOME}').replace('href="/', f'href="{prefix}/{HOME}')
    toolbar = "<div id=wm-ipp-base style='height: 65px'><a href=/web/>Wayback Machine</a></div>"
    site.add(f"{prefix}/{HOME}", document(f"{toolbar}{card}<a href=/missed>Missed</a>"))
    with browser.open(site.add(f"/web/2019/{HOME}", (302, {"Location": f"{prefix}/{HOME}"}, ""))) as tab:
        assert (tab.url, tab.captured_at, tab.live, picture_top(tab)) == (HOME, MOMENT, False, 0)
        assert links(tab)[1:] == [f"{site.url}{prefix}/{HOME}{STORY[1:]}", f"{HOME}missed"]
