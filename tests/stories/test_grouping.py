import json
import os
import subprocess
import sys

import numpy as np
import pytest
from scipy import sparse

from locator.cli import main
from locator.errors import InputError
from locator.stories.crowding import group_numbers
from locator.stories.grouping import Grouping, Item
from locator.stories.linkage import Vectors
from locator.stories.table import read_headlines

# In each language: two outlets on one event, two on another, and two articles that stand alone.
DAYS = {
    "en": ["Storm closes ports along the western seaboard", "Gales shut western harbours and halt ferries", "Central bank holds rates as wage growth cools", "Interest rates are left unchanged by the central bank", "Lynx sighted in the eastern hills", "The silent cinema that refused to close"],
    "de": ["Sturmflut legt Fährverkehr an der Nordsee lahm", "Nordsee: Keine Fähren wegen schwerer Sturmflut", "Zentralbank lässt den Leitzins unverändert", "Leitzins bleibt unverändert bei drei Prozent", "Luchs in den östlichen Wäldern gesichtet", "Das Kino, das nicht schließen wollte"],
    "es": ["El temporal cierra los puertos de Galicia", "Galicia cierra sus puertos por el temporal de viento", "El banco central mantiene los tipos de interés", "Los tipos de interés se mantienen en el tres por ciento", "Avistan un lince en los montes del este", "El cine que se negó a desaparecer"],
    "vi": ["Bão lớn khiến các cảng miền Trung đóng cửa", "Miền Trung đóng cửa cảng biển vì bão", "Ngân hàng trung ương giữ nguyên lãi suất", "Lãi suất được giữ nguyên ở mức ba phần trăm", "Phát hiện linh miêu trên núi", "Rạp chiếu phim trăm tuổi"],
    "ru": ["Шторм закрыл порты на западном побережье", "Порты западного побережья закрыты из-за шторма", "Центробанк сохранил ключевую ставку", "Ключевая ставка сохранена на уровне трёх процентов", "В восточных лесах заметили рысь", "Кинотеатр, которому сто лет"],
    "fa": ["طوفان بنادر جنوب را تعطیل کرد", "تعطيلي بنادر جنوب در پي طوفان", "بانک مرکزی نرخ بهره را ثابت نگه داشت", "نرخ بهره بانک مرکزی تغییر نکرد", "سیاه‌گوش در کوه‌های شرق دیده شد", "سینمایی که صد ساله شد"],
    "zh": ["台风逼近 福建沿海港口全部关闭", "福建关闭沿海港口应对台风", "央行宣布维持基准利率不变", "基准利率维持不变 央行称物价稳定", "东部山区发现猞猁踪迹", "百年老影院的故事"],
}  # fmt: skip
EXPECTED = [[0, 1], [2, 3], [4], [5]]


def group(items):
    return Grouping(items).stories


def items(language):
    return [
        Item(f"{language}{n % 2}", f"https://{language}.example/{n}", each) for n, each in enumerate(DAYS[language])
    ]


def test_nothing_and_one_article():
    assert group([]) == []
    assert group(items("en")[:1]) == [[0]]


@pytest.mark.parametrize("language", DAYS)
def test_articles_on_one_event_are_grouped_in_any_language(language):
    assert group(items(language)) == EXPECTED


def test_outlets_in_other_languages_do_not_disturb_each_other():
    found = group([*items("en"), *items("zh"), *items("ru")])
    assert found == [[index + start for index in story] for start in (0, 6, 12) for story in EXPECTED]


def test_a_handful_on_one_event_is_one_story():
    headlines = [*DAYS["en"][:2], "Ferries cancelled as storm hits ports in the west"]
    assert group([Item(str(n), f"/{n}", each) for n, each in enumerate(headlines)]) == [[0, 1, 2]]


def alike(likeness):
    """Vectors with these likenesses between any two."""
    rows = np.linalg.cholesky(likeness + np.eye(len(likeness)) * 3).astype(np.float32)
    return Vectors(sparse.csr_array((len(rows), 1), dtype=np.float32), rows, np.zeros(len(rows), np.float32))


@pytest.mark.parametrize(("with_the_rest", "joined"), [(0, True), (0.7, False)])
def test_a_pair_must_be_more_alike_in_a_crowded_subject(with_the_rest, joined):
    likeness = np.full((12, 12), float(with_the_rest))
    likeness[0, 1] = likeness[1, 0] = 1
    first, second, *_ = group_numbers(alike(likeness))
    assert (first == second) == joined


@pytest.mark.parametrize(("size", "stories"), [(3, 2), (5, 1)])
def test_only_a_large_story_takes_in_a_side_piece(size, stories):
    likeness = np.full((size + 1, size + 1), 2.0)
    likeness[-1, :-1] = likeness[:-1, -1] = 0.88
    assert len(set(group_numbers(alike(likeness)))) == stories


def test_articles_without_words_stand_alone():
    assert group([Item("a", "/1", ""), Item("b", "/2", ""), Item("a", "/3", "…"), Item("b", "/4", "…")]) == [[0], [1], [2], [3]]  # fmt: skip


def test_a_summary_or_a_picture_tips_a_doubtful_pair_but_a_picture_alone_does_not():
    one, other = Item("a", "/1", "Sturmflut legt den Fährverkehr lahm"), Item("b", "/2", "Land unter nach schwerer Sturmnacht")  # fmt: skip
    assert group([one, other]) == [[0], [1]]
    assert group([one, other._replace(summary="Die Sturmflut legte den Fährverkehr lahm.")]) == [[0, 1]]
    one, other = one._replace(picture=7), other._replace(picture=7)
    assert group([one, other._replace(headline="Land unter: schwere Sturmflut trifft Inseln und Halligen")]) == [[0, 1]]
    assert group([one, other._replace(headline="Zinsen bleiben hoch")]) == [[0], [1]]


@pytest.mark.parametrize(
    "data",
    [
        b"site,url,headline\na,/1,Gr\xc3\xbcn\n",
        b"\xef\xbb\xbfHeadline;URL;Site\r\n\r\nGr\xc3\xbcn;/1;a\r\n;;\r\n",
        "Monday’s headlines\n\nOutlet\tLink\tTitle\na\t/1\tGrün\n".encode("utf-16"),
        b"site,url,headline\na,/1\nsite,url,headline\na,/1,Gr\xc3\xbcn\na,/1,Later\n",
    ],
)
def test_a_table_is_read_however_it_was_saved(data):
    assert read_headlines(data, "day.csv") == [Item("a", "/1", "Grün")]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "is empty"),
        (b"site,url,headline\na,/1,", "column of day.csv is empty"),
        (b"site,url\na,/1", "no column headline;"),
    ],
)
def test_a_wrong_table_is_refused_with_the_cause(data, message):
    with pytest.raises(InputError, match=message):
        read_headlines(data, "day.csv")


def test_a_headline_keeps_the_commas_that_were_not_quoted():
    assert (
        read_headlines(b"site,url,headline\na,/1,Rates, at last, fall", "day.csv")[0].headline == "Rates, at last, fall"
    )


def table(folder, language):
    path = folder / f"{language}.csv"
    path.write_text("site\turl\theadline\n" + "".join("\t".join(item[:3]) + "\n" for item in items(language)), "utf-8")
    return str(path)


def test_the_command_prints_each_story_with_its_headlines(tmp_path, capsys):
    assert main(["stories", table(tmp_path, "en"), "--json"]) == 0
    stories = json.loads(capsys.readouterr().out)["stories"]
    assert [[int(article["url"][-1]) for article in story["articles"]] for story in stories] == EXPECTED
    assert main(["stories", table(tmp_path, "en")]) == 0
    printed = capsys.readouterr().out
    assert all(headline in printed for headline in DAYS["en"][:4])


def test_without_the_model_english_is_refused_in_one_line_and_other_languages_work(tmp_path, site):
    def run(language):
        places = {"HF_HUB_CACHE": str(tmp_path), "HF_ENDPOINT": site.url, "LOCATOR_STORY_MODEL": ""}
        command = [sys.executable, "-c", "import sys, locator.cli; sys.exit(locator.cli.main())"]
        return subprocess.run([*command, "stories", table(tmp_path, language)], env=os.environ | places, capture_output=True, text=True)  # fmt: skip

    refused = run("en")
    assert (refused.returncode, refused.stdout, refused.stderr.count("\n")) == (2, "", 1)
    assert "LOCATOR_STORY_MODEL" in refused.stderr
    assert run("de").returncode == 0


def test_a_model_folder_must_hold_the_model(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("LOCATOR_STORY_MODEL", str(tmp_path))
    assert main(["stories", table(tmp_path, "en")]) == 2
    assert "lacks tokenizer.json" in capsys.readouterr().err
