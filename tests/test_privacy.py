import pytest

from locator.cli import main
from locator.privacy import without_passwords

LISTING = "<ul>" + "".join(f"<li><a href='/item/{n}'>Oak desk number {n}</a> <b>{n}0 euros</b></li>" for n in range(6))


@pytest.mark.parametrize("login", ["ann:secret", "ann:se@cret", "ann:se/cret", "ann:se#cret", "token", ":secret"])
def test_a_login_is_removed(login):
    assert without_passwords(f"at https://{login}@example.com/a") == "at https://example.com/a"


def test_a_login_typed_without_a_scheme_is_removed():
    assert without_passwords("No capture shows ann:secret@example.com/a") == "No capture shows example.com/a"


@pytest.mark.parametrize(
    "text",
    [
        "https://example.com/@ann",
        "http://example.com:8080/a@2x.png",
        "http://[::1]:80/@ann",
        "ann@example.com",
        "mailto:ann@example.com",
    ],
)
def test_other_text_stays(text):
    assert without_passwords(text) == text


@pytest.mark.parametrize(
    "command",
    [
        "--home URL --article URL/story --json",
        "records URL --html",
        "records URL --json",
        "extract URL --example price=20 --with-source --json",
        "extract URL URL/missing --example price=20",
        "track watch URL/story",
        "track watch URL/other --remove",
        "track history URL/story",
        "track list --db postgresql://ann:one@secret@127.0.0.1:9/news",
    ],
)
def test_no_command_shows_a_password(command, site, capsys):
    url = site.add("/shop", LISTING).replace("://", "://ann:secret@")
    main(["track", "add", site.url])
    capsys.readouterr()
    main(command.replace("URL", url).split())
    printed = "".join(capsys.readouterr())
    assert printed and "secret" not in printed
