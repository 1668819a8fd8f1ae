import csv
import io
import json
import subprocess
import sys
from email.message import EmailMessage

import pytest

from locator.cli import main

ROW = "<tr><td><a href=/{0}>{1}</a><td>£{0}.50</tr>"


def shop(*names):
    return "<table><tr><th>Name<th>Price</tr>" + "".join(map(ROW.format, range(1, 9), names, strict=False)) + "</table>"


PAGE = shop("Oak desk", "Crème lamp", "Wool rug")
EXAMPLE = ("--example", "name=Oak desk", "--example", "price=£1.50")


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "shop.html").write_text(PAGE, encoding="utf-8")

    def run(*arguments):
        code = main(list(arguments))
        return code, *capsys.readouterr()

    return run


def column(output, name):
    return [record["fields"][name] for record in json.loads(output)["regions"][0]["records"]]


def test_records_as_a_table_json_and_csv(run):
    code, table, _ = run("records", "shop.html")
    assert (code, table.splitlines()[0]) == (0, "Region 1: 3 rows")
    assert "Crème lamp  /2         £2.50" in table
    region = json.loads(run("records", "shop.html", "--json")[1])["regions"][0]
    assert (region["kind"], region["records"][0]["text"]) == ("table", "Oak desk £1.50")
    assert run("records", "shop.html", "--csv")[1].splitlines()[:2] == ["Name,Name link,Price", "Oak desk,/1,£1.50"]


def test_text_of_the_page_stays_text(run, tmp_path):
    (tmp_path / "odd.html").write_text(shop("=1+1", "&lt;script&gt;x", "a\x1b[2Jb"), encoding="utf-8")
    assert list(csv.reader(io.StringIO(run("records", "odd.html", "--csv")[1])))[1][0] == "'=1+1"
    report = run("records", "odd.html", "--html")[1]
    assert "&lt;script&gt;x" in report
    assert "<script>" not in report
    assert "\x1b" not in run("records", "odd.html")[1]


@pytest.mark.parametrize(
    ("names", "head", "encoding"),
    [
        (["机の上の本", "赤いランプ"], "<meta charset=shift_jis>", "shift_jis"),
        (["Дубовый письменный стол", "Настольная лампа для чтения"], "", "cp1251"),
        (["Crème lamp", "Café table"], "<link rel=canonical href=https://shop.example.co.uk/>", "cp1252"),
        (["Crème lamp", "Café table"], "", "utf-16"),
    ],
)
def test_old_encodings(run, tmp_path, names, head, encoding):
    (tmp_path / "old.html").write_bytes((head + shop(*names, "Rug")).encode(encoding, "xmlcharrefreplace"))
    assert column(run("records", "old.html", "--json")[1], "Name") == [*names, "Rug"]


def test_encoding_overrides_a_wrong_declaration(run, tmp_path):
    (tmp_path / "old.html").write_bytes(f"<meta charset=utf-8>{PAGE}".encode("cp1252"))
    assert column(run("records", "old.html", "--json", "--encoding", "latin1")[1], "Price")[0] == "£1.50"


def test_mhtml_brings_its_address(run, tmp_path):
    archive = EmailMessage()
    archive.add_related(PAGE, "html", cte="quoted-printable", headers=["Content-Location: https://shop.example/all"])
    (tmp_path / "saved").write_bytes(archive.as_bytes())
    output = run("records", "saved", "--json")[1]
    assert (column(output, "Name")[1], column(output, "Name link")[1]) == ("Crème lamp", "https://shop.example/2")


def test_a_url_is_followed_and_its_header_names_the_encoding(run, site):
    site.add("/new/", (200, {"Content-Type": "text/html; charset=macintosh"}, PAGE.encode("mac_roman")))
    output = run("records", site.add("/old", (302, {"Location": "/new/"}, "")), "--json")[1]
    assert (column(output, "Name")[1], column(output, "Name link")[1]) == ("Crème lamp", f"{site.url}/2")
    code, _, error = run("records", f"{site.url}/missing")
    assert (code, "HTTP 404" in error) == (3, True)


@pytest.mark.parametrize(
    "head",
    [
        "<!--\n Page saved with SingleFile \n url: https://shop.example/all \n-->",
        "<meta property=og:url content=https://shop.example/all>",
        "<!-- <link rel=canonical href=https://old.example/> --><link rel=canonical href=https://shop.example/all>",
        "<script>'<link rel=canonical href=https://old.example/>'</script><base href=https://shop.example/>",
    ],
)
def test_a_saved_page_brings_its_address(run, tmp_path, head):
    (tmp_path / "saved.html").write_text(head + PAGE, encoding="utf-8")
    assert column(run("records", "saved.html", "--json")[1], "Name link")[1] == "https://shop.example/2"


def test_a_login_in_the_url_is_sent_and_never_shown(run, site):
    site.add("/", lambda request: PAGE if request.headers["Authorization"] == "Basic bWU6c2VjcmV0" else (401, {}, ""))
    url = site.url.replace("://", "://me:secret@")
    assert column(run("records", f"{url}/", "--json")[1], "Name link")[1] == f"{site.url}/2"
    assert f" {site.url}/missing answered" in run("records", f"{url}/missing")[2]


def test_a_proxy_needs_no_scheme(run, site):
    site.add(f"{site.url}/all", PAGE)  # only a request through a proxy names the whole URL
    assert run("records", f"{site.url}/all", "--proxy", site.url.removeprefix("http://"))[0] == 0


def test_standard_input_needs_no_browser_and_no_opencv():
    script = (
        "import sys; from locator.cli import main; main(['records', '-', '--csv']);"
        "assert not {'playwright', 'cv2', 'numpy'} & set(sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script], input=PAGE.encode(), capture_output=True, check=True)
    assert len(done.stdout.splitlines()) == 4


def test_render_runs_the_page_s_scripts(run, site):
    url = site.add("/", f"<body><script>document.body.innerHTML = {json.dumps(PAGE)}</script>")
    assert run("records", url, "--json")[:2] == (1, '{\n  "regions": []\n}\n')
    assert len(column(run("records", url, "--json", "--render")[1], "Name")) == 3


def test_an_archive_needs_no_render(run, tmp_path):
    response = {"status": 200, "headers": [], "content": {"mimeType": "text/html", "text": PAGE}}
    request = {"method": "GET", "url": "https://shop.example/", "headers": []}
    entry = {"startedDateTime": "2027-01-04T08:00:00Z", "request": request, "response": response}
    (tmp_path / "shop.har").write_text(json.dumps({"log": {"entries": [entry]}}))
    assert len(column(run("records", "shop.har", "--json")[1], "Name")) == 3


def test_learn_then_extract_from_other_pages(run, tmp_path):
    (tmp_path / "next.html").write_text(shop("Stool", "Mirror"), encoding="utf-8")
    code, _, message = run("learn", "shop.html", *EXAMPLE, "-o", "shop.json")
    assert (code, message) == (0, "Learnt name, price. Records on this page: 3.\n")
    output = run("extract", "shop.html", "next.html", "--wrapper", "shop.json", "--csv", "--with-source")[1]
    assert output.splitlines()[::5] == ["name,price,source", "Mirror,£2.50,next.html"]


def test_extract_by_marks(run, tmp_path):
    marked = PAGE.replace("Oak desk", "(((BEGIN)))(((name)))Oak desk").replace("£1.50", "(((price)))£1.50(((END)))")
    (tmp_path / "marked.html").write_text(marked, encoding="utf-8")
    assert run("extract", "marked.html", "--json") == run("extract", "shop.html", *EXAMPLE, "--json")


def test_a_page_that_fails_loses_no_other_page_s_records(run):
    code, output, error = run("extract", "shop.html", "gone.html", "shop.html", *EXAMPLE, "--json")
    assert (code, len(json.loads(output)["records"]), "gone.html" in error) == (2, 6, True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("records nowhere.html", "no such file"),
        ("records shop.html --threshold 200", "not a similarity"),
        ("records shop.html --json --csv", "choose one"),
        ("records shop.html --region 5", "no region 5"),
        ("records shop.html --encoding klingon", "unknown encoding"),
        ("records shop.html --device mobile", "without --render"),
        ("records http://", "not valid"),
        ("learn shop.html", "give --example"),
        ("learn shop.html --example Oak", "has no name"),
        ("learn shop.html --example a=Oak --example a=rug", "twice"),
        ("learn shop.html --example a=Oak -o shop.html", "the page itself"),
        ("extract shop.html --example name=Oka", "the nearest text is"),
        ("extract shop.html --wrapper shop.html", "not a wrapper"),
    ],
)
def test_wrong_input_gets_one_line(run, arguments, message):
    code, output, error = run(*arguments.split())
    assert (code, output, error.count("\n")) == (2, "", 1)
    assert message in error
