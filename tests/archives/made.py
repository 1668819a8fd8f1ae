"""Archives in the forms that crawlers and browsers write."""

import base64
import gzip
import hashlib
import json
import struct
import uuid
import zipfile
from compression import zstd
from io import BytesIO

HOME = "https://courier.example/"
MONDAY, TUESDAY, WEDNESDAY = (f"2024-03-0{day}T08:00:00Z" for day in (4, 5, 6))
STYLE = "main { display: grid; grid-template-columns: 1fr 1fr 1fr } article { height: 160px }"
TYPES = {"css": "text/css", "js": "text/javascript", "json": "application/json", "png": "image/png"}


def teasers(topic, count=6):
    return "".join(
        f'<article><h2><a href="/news/{topic}-harbour-plan-{n}-goes-ahead">Harbour plan {n} goes ahead, says {topic}</a></h2></article>'
        for n in range(count)
    )


def front(topic="mayor", extra=""):
    return f'<!doctype html><html><head><link rel="stylesheet" href="/s.css"></head><body><main>{teasers(topic)}</main>{extra}</body></html>'


def digest(body):
    return "sha1:" + base64.b32encode(hashlib.sha1(as_bytes(body)).digest()).decode()


def as_bytes(body):
    return body.encode() if isinstance(body, str) else body


def lines(headers):
    return "".join(f"{name}: {value}\r\n" for name, value in headers.items() if value is not None)


def record(kind, url, at, block, about=None):
    fields = {
        "WARC-Type": kind,
        "WARC-Record-ID": f"<urn:uuid:{uuid.uuid4()}>",
        "WARC-Target-URI": url,
        "WARC-Date": at,
    }
    head = lines(fields | {"Content-Length": len(block)} | (about or {}))
    return f"WARC/1.1\r\n{head}\r\n".encode() + block + b"\r\n\r\n"


def type_of(url):
    return TYPES.get(url.partition("?")[0].rpartition(".")[2], "text/html")


def http(url, body="", status=200, headers=None):
    head = lines({"Content-Type": type_of(url)} | (headers or {}))
    return f"HTTP/1.1 {status} Reason\r\n{head}\r\n".encode() + as_bytes(body)


def response(url, body, at=MONDAY, status=200, headers=None, about=None):
    about = {"WARC-Payload-Digest": digest(body)} | (about or {})
    return record("response", url, at, http(url, body, status, headers), about)


def revisit(url, body, at=TUESDAY, about=None):
    return record("revisit", url, at, http(url), {"WARC-Payload-Digest": digest(body)} | (about or {}))


def exchange(url, body, at=MONDAY, method="GET", sent="", request_headers=None):
    """A response, and then its request."""
    link = f"<urn:uuid:{uuid.uuid4()}>"
    request = f"{method} / HTTP/1.1\r\n{lines(request_headers or {})}\r\n{sent}".encode()
    answer = response(url, body, at, about={"WARC-Record-ID": link})
    return [answer, record("request", url, at, request, {"WARC-Concurrent-To": link})]


def visit(at=MONDAY, topic="mayor", home=HOME):
    return [response(home, front(topic), at), response(f"{home}s.css", STYLE, at)]


def warc(*records):
    return b"".join(map(gzip.compress, records))


def warc_zstd(*records, pack_dictionary=None):
    """A frame for each record. With `pack_dictionary`, they use a dictionary, which that packs into the first frame."""
    if not pack_dictionary:
        return b"".join(map(zstd.compress, records))
    dictionary = zstd.train_dict([response(f"{HOME}{n}", front(str(n))) for n in range(30)], 2000)
    packed = pack_dictionary(dictionary.dict_content)
    first_frame = struct.pack("<II", 0x184D2A5D, len(packed)) + packed
    return first_frame + b"".join(zstd.compress(each, zstd_dict=dictionary) for each in records)


def singlefile(folder="", before=b"", after=b""):
    """SingleFile's ZIP. A self-extracting one has HTML round it, and its offsets count from the file's start."""
    manifest = json.dumps({"originalUrl": HOME, "archiveTime": MONDAY, "indexFilename": "index.html"})
    package = BytesIO(before)
    with zipfile.ZipFile(package, "a", zipfile.ZIP_DEFLATED) as writer:
        for name, content in {"index.html": front(), "manifest.json": manifest, "s.css": STYLE}.items():
            writer.writestr(folder + name, content)
    return package.getvalue() + after


def arc(*pages):
    """Each page is a URL and a body."""
    about = b"1 0 Alexa\nURL IP-address Archive-date Content-type Archive-length\n"
    blocks = [("filedesc://crawl.arc", about), *((url, http(url, body)) for url, body in pages)]
    return [f"{url} 0.0.0.0 20240304080000 text/plain {len(block)}\n".encode() + block + b"\n" for url, block in blocks]


def zipped(files, compression=zipfile.ZIP_STORED):
    package = BytesIO()
    with zipfile.ZipFile(package, "w", compression) as writer:
        for name, content in files.items():
            writer.writestr(name, content)
    return package.getvalue()


def wacz(*warcs, pages=(HOME,), compression=zipfile.ZIP_STORED):
    listed = [{"format": "json-pages-1.0"}, *({"url": url} for url in pages)]
    files = {f"archive/rec-{number}.warc.gz": content for number, content in enumerate(warcs)}
    return zipped(files | {"pages/pages.jsonl": "\n".join(map(json.dumps, listed))}, compression)


def entry(url, content, at=MONDAY, status=200, request=None):
    return {
        "startedDateTime": at,
        "request": {"method": "GET", "url": url} | (request or {}),
        "response": {"status": status, "content": {"mimeType": type_of(url)} | content},
    }


def har(*entries):
    return json.dumps({"log": {"entries": entries}}).encode()
