import json
import os
import subprocess
import sys
import threading
from unittest.mock import Mock

import pytest

from eval import story_weights
from locator.cli import main
from locator.errors import InputError
from locator.stories import model_files
from locator.stories.grouping import Grouping, Item
from locator.stories.shared_words import Sought, holders, stems
from locator.stories.signs import WEIGHTS
from locator.stories.sketches import Wording, sketch
from locator.stories.table import Row, read_headlines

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


def group(rows, days=None, **options):
    wordings = [Wording(row.headline, row.url, row.summary) for row in rows]
    found = map(Item, [row.site for row in rows], wordings, sketch(wordings), days or [0] * len(rows), strict=True)
    numbers = Grouping(list(found), **options).numbers
    return [[index for index, own in enumerate(numbers) if own == number] for number in dict.fromkeys(numbers)]


def items(language):
    return [Row(f"{language}{n % 2}", f"https://{language}.example/{n}", each) for n, each in enumerate(DAYS[language])]


def test_one_article():
    assert group(items("en")[:1]) == [[0]]


@pytest.mark.parametrize("language", DAYS)
def test_articles_on_one_event_are_grouped_in_any_language(language):
    assert group(items(language)) == EXPECTED


def test_one_event_is_one_story_across_languages():
    found = group([*items("en"), *items("zh"), *items("ru")])
    assert [0, 1, 6, 7, 12, 13] in found
    assert all(len({max(index % 6 // 2, (index % 6 == 5) * 3) for index in story}) == 1 for story in found)


def test_a_handful_on_one_event_is_one_story():
    headlines = [*DAYS["en"][:2], "Ferries cancelled as storm hits ports in the west"]
    assert group([Row(str(n), f"/{n}", each) for n, each in enumerate(headlines)]) == [[0, 1, 2]]


@pytest.mark.parametrize(
    ("pattern", "one", "other"),
    [
        ("Schwerer Waldbrand wütet im Süden von {}", "Portugal", "Kanada"),
        ("Dozens Hurt As Train Derails Near {}", "Madrid", "Toronto"),
        ("Президент {} объявил досрочные выборы", "Польши", "Аргентины"),
    ],
)
def test_another_name_parts_two_headlines_of_one_pattern(pattern, one, other):
    rows = [Row(str(n), f"/{n}", pattern.format(name)) for n, name in enumerate([one, other, one])]
    assert group(rows) == [[0, 2], [1]]


def test_a_death_toll_that_rises_parts_nothing():
    assert group([Row(str(n), f"/{n}", f"At least {n} dead as ferry sinks off Java") for n in (12, 40)]) == [[0, 1]]


def test_the_same_words_weeks_later_are_another_story():
    assert group([Row(str(n), f"/{n}", DAYS["en"][0]) for n in range(3)], days=[0, 2, 21]) == [[0, 1], [2]]


def test_the_shipped_examples_give_the_shipped_weights_and_hold_when_left_out():
    days = story_weights.examples()
    assert story_weights.fit(list(days.values())) == pytest.approx(WEIGHTS, abs=0.002)
    assert all(precision >= 0.75 and f1 >= 0.6 for precision, _, f1 in story_weights.left_out_scores(days).values())


def test_a_story_is_found_by_its_name_in_a_summary_or_a_slug():
    story = Sought.of("ana okafor granddaughter of the founder dies at 35", "ana okafor")
    pages = {1: stems("a brief shining life", "/ana-okafor.html"), 2: stems("the founder of a bakery", "/bread")}
    assert holders([story], pages) == [1]
    assert holders([story], {2: pages[2], 3: stems("a farewell | ana okafor was 35", "/7")}) == [3]
    assert holders([story], {2: pages[2]}) == [None]


def test_an_event_that_thirty_outlets_report_is_not_taken_for_a_crowded_subject():
    starts = ["Strong earthquake", "Powerful quake", "Huge tremor", "Deadly earthquake", "Magnitude 7 quake"]
    ends = ["strikes Taiwan", "kills nine in Taiwan", "topples buildings in Taiwan", "rocks Taiwan's east coast", "traps dozens in Taiwan", "injures hundreds in Taiwan"]  # fmt: skip
    rows = [Row(f"{start}{end}", "", f"{start} {end}") for start in starts for end in ends]
    others = [row for language in DAYS for row in items(language)]
    assert group(rows + others)[0] == list(range(30))


def test_the_parts_of_a_very_large_story_are_joined(monkeypatch):
    headlines = ["Strong earthquake strikes Taiwan", "Powerful quake strikes Taiwan", "Lynx sighted in the hills"]
    rows = [Row(str(n), "", f"{each} ({n})") for each in headlines for n in range(30)]
    rows += [row._replace(url="") for language in DAYS for row in items(language) if "Lynx" not in row.headline] * 3
    assert group(rows)[0] == list(range(60))
    monkeypatch.setattr("locator.stories.grouping.ONE_EVENT", 9)
    assert len(group(rows)[0]) == 30


def test_articles_without_words_stand_alone():
    assert group([Row("a", "/1", ""), Row("b", "/2", ""), Row("a", "/3", "…"), Row("b", "/4", "…")]) == [[0], [1], [2], [3]]  # fmt: skip


def test_a_summary_or_a_picture_tips_a_doubtful_pair_but_a_picture_alone_does_not():
    one, other = Row("a", "/1", "Sturmflut legt den Fährverkehr lahm"), Row("b", "/2", "Hochwasser stoppt die Fähren")  # fmt: skip
    assert group([one, other]) == [[0], [1]]
    assert group([one, other._replace(summary="Die Sturmflut legte den Fährverkehr lahm.")]) == [[0, 1]]
    same = {"same_picture": lambda *_: True}
    assert group([one, other], **same) == [[0, 1]]
    assert group([one, other._replace(headline="Zinsen bleiben hoch")], **same) == [[0], [1]]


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
    assert read_headlines(data, "day.csv") == [Row("a", "/1", "Grün")]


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


def test_without_the_model_grouping_is_refused_in_one_line(tmp_path, site):
    places = {"HF_HUB_CACHE": str(tmp_path), "HF_ENDPOINT": site.url, "LOCATOR_STORY_MODEL": ""}
    command = [sys.executable, "-c", "import sys, locator.cli; sys.exit(locator.cli.main())", "stories"]
    refused = subprocess.run([*command, table(tmp_path, "de")], env=os.environ | places, capture_output=True, text=True)
    assert (refused.returncode, refused.stdout, refused.stderr.count("\n")) == (2, "", 1)
    assert "LOCATOR_STORY_MODEL" in refused.stderr and "223 MB" in refused.stderr


def test_who_does_not_wait_is_told_how_far_the_download_has_come(monkeypatch):
    begun, looked = threading.Event(), threading.Event()

    def download(name, file, tqdm_class, **_):
        tqdm_class(total=80e6, disable=True).update(40e6)
        begun.set()
        looked.wait()
        return file

    monkeypatch.delenv("LOCATOR_STORY_MODEL", raising=False)
    monkeypatch.setattr(model_files, "_download", model_files._Download())
    for name, stand_in in {"try_to_load_from_cache": Mock(), "get_hf_file_metadata": Mock(), "hf_hub_download": download}.items():  # fmt: skip
        monkeypatch.setattr(f"huggingface_hub.{name}", stand_in)
    for progress in ("of 223 MB", "40 of 223 MB"):
        with pytest.raises(model_files.NoModelError, match=progress):
            model_files.model_folder(wait=False)
        begun.wait()
    looked.set()


def test_a_model_folder_must_hold_the_model(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("LOCATOR_STORY_MODEL", str(tmp_path))
    assert main(["stories", table(tmp_path, "en")]) == 2
    assert "lacks tokenizer.json" in capsys.readouterr().err
