import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from locator import InputError, inputs
from locator.inputs import article_url, read_articles, read_image
from locator.spreadsheet import read_rows, write_csv

A, B = "https://post.example/2027/ferry-returns", "https://post.example/news/7,114883,ferry.html"


@pytest.mark.parametrize(
    "typed",
    [
        A,
        f'"{A}"',
        f" <{A}>\n",
        f"“{A}”",
        "post.example/2027/ferry-returns",
        "/2027/ferry-returns",
        "2027/ferry-returns",
    ],
)
def test_an_article_url_as_people_type_it(typed):
    assert article_url(typed, "https://post.example/") == A


@pytest.mark.parametrize(
    "typed", ["", "mailto:desk@post.example", "http://", "http://post.example:port/", "ferry returns"]
)
def test_what_is_no_url_is_refused(typed):
    with pytest.raises(InputError, match="URL"):
        article_url(typed, "https://post.example/")


@pytest.mark.parametrize(
    "data",
    [
        f"{A}\n{B}".encode(),
        f"\ufeff# watched\r\n\r\n{A}\r\n'{B}'\r\n".encode(),
        f"URL\n{A}\n{B}\n".encode(),
        f'Title,URL\n"Ferry, at last",{A}\n,,\nFerry,"{B}"\n'.encode(),
        f"Stories to watch\n\nTitel;Link;Bild\nFähre;{A};https://cdn.example/a.jpg\nFähre;{B};\n".encode("cp1252"),
        f"{A}\t12\n{B}\t7\n".encode("utf-16"),
        f'{A},12\n"{B}",7\n'.encode(),
        f'title,url\nStorm, floods and more,{A}\nFerry,"{B}"\n'.encode(),
        f'title,url,picture\nStorm, floods,{A},/a.jpg\nNo link yet,,/c.jpg\nFerry,"{B}",/b.jpg\n'.encode(),
        f"url,title\n{A},Storm, floods\n{B},Ferry\n".encode(),
        f"title;url\n{A}\nFerry;{B}\n".encode(),
        f"Sea wall: {A}\n{B}\n".encode(),
        f"1. {A}\n2. {B}\n".encode(),
        f"{A} - the lead\n{B} (since Monday)\n".encode(),
        f"[Ferry]({A})\nSee {B}.\n".encode(),
    ],
)
def test_a_list_or_a_table_gives_the_same_urls(data):
    assert read_articles(data, "list") == [A, B]


def test_an_id_after_a_comma_stays_in_its_url_unless_it_is_a_column():
    with_id = "https://post.example/thread/s955,w1303087953896"
    assert read_articles(f"{A}\n{with_id}\n".encode(), "list.txt") == [A, with_id]
    assert read_articles(f"url,clicks\n{with_id},12\n{A},1204551\n".encode(), "list.csv") == [with_id, A]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no article URLs"),
        (b"PK\x03\x04\x14\x00\x00\x00\x08\x00\xff", "not a text file"),
        (b"title\nFerry returns\n", "no article URLs"),
        (f"a;b\n{A};{A}\n".encode(), "2 columns"),
        (f"{A}\nEither {A} or {A}-too\n".encode(), "line 2: it holds 2 URLs"),
    ],
)
def test_a_useless_list_names_its_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read_articles(data, "list")


@given(
    st.lists(
        st.lists(st.text("ab1 ,;\"'=+", min_size=1, max_size=6).map(lambda cell: f"x{cell}x"), min_size=3, max_size=3),
        max_size=5,
    )
)
def test_written_csv_reads_back(rows):
    stream = io.StringIO()
    write_csv(stream, ["a", "b", "c"], rows)
    assert [cells for _, cells in read_rows(stream.getvalue().encode(), "table")] == [["a", "b", "c"], *rows]


def test_a_relative_url_in_a_list_is_kept():
    assert read_articles(f"Stories\n{A}\nstory-123.html\nread.php?id=7\n".encode(), "list") == [
        A,
        "story-123.html",
        "read.php?id=7",
    ]


def test_a_formula_stays_text_and_a_number_a_number():
    stream = io.StringIO()
    write_csv(stream, ["a", "b"], [["=1+1", -3]])
    assert stream.getvalue() == "a,b\n'=1+1,-3\n"


def test_no_control_character_reaches_a_terminal_through_csv():
    stream = io.StringIO()
    write_csv(stream, ["a"], [["Red\x1b[31m \u202eevil"], ["\x1b=1+1"], ["two\r\nlines"], ["می\u200cرود"]])
    assert stream.getvalue() == 'a\nRed [31m  evil\n\' =1+1\n"two\nlines"\nمی\u200cرود\n'


@pytest.mark.parametrize(
    ("name", "mode", "ink"),
    [("a.avif", "RGB", 0), ("a.png", "RGBA", 0), ("a.png", "RGBA", 255), ("a.webp", "RGBA", 0), ("a.png", "LA", 0)],
)
def test_words_stand_out_from_the_ground_in_every_form(tmp_path, name, mode, ink):
    image = Image.new("RGBA", (120, 40), (ink, ink, ink, 0) if "A" in mode else "white")
    ImageDraw.Draw(image).text((4, 4), "Ferry", (ink, ink, ink, 255), font_size=28)
    image.convert(mode).save(tmp_path / name)
    read = read_image(tmp_path / name).astype(int)
    assert abs(read[0, -1] - (255 - ink)).max() < 9 and abs(read - ink).min() < 30


@pytest.mark.parametrize("ending", ["png", "jpg", "webp", "avif"])
def test_an_image_that_was_cut_short_is_refused(tmp_path, ending):
    path = tmp_path / f"shot.{ending}"
    Image.effect_noise((200, 200), 60).convert("RGB").save(path)
    path.write_bytes(path.read_bytes()[:3000])
    with pytest.raises(InputError, match=r"damaged or cut short|not a PNG"):
        read_image(path)


def test_an_image_is_checked_before_it_is_decoded(tmp_path, monkeypatch):
    path = tmp_path / "shot.png"
    Image.new("RGB", (30, 20), "red").save(path)
    assert read_image(path).shape == (20, 30, 3)
    monkeypatch.setattr(inputs, "MAX_IMAGE_PIXELS", 599)
    with pytest.raises(InputError, match="over the limit"):
        read_image(path)
    path.write_text("not pixels")
    with pytest.raises(InputError, match="not a PNG"):
        read_image(path)
