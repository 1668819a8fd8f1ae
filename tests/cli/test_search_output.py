import csv
from datetime import UTC, datetime

import numpy as np

from locator import Article, Box, Placement, Result
from locator.cli.search_output import print_result

LEAD = Placement(
    Box(20, 30, 300, 200), "Ferry returns", 0.99, "auto", 2, True,
    kicker="Travel", summary="At last.", card=Box(10, 20, 320, 260), kind="video", external=True,
    lead=True, prominence=41.5, share=0.25, place=1,
)  # fmt: skip
ARTICLES = (Article("/ferry", "found", (LEAD,)), Article("/bridge", "unknown", reason="a script failed"))
BLANK = np.zeros((900, 1366, 3), np.uint8)
RESULT = Result(
    "https://post.example/", datetime(2027, 1, 4, tzinfo=UTC), 1366, 900, 900, ARTICLES, BLANK, partial="no data"
)


def test_the_table_shows_the_lead_and_why_an_article_is_unknown(capsys):
    print_result(RESULT, as_json=False, as_csv=False)
    out, err = capsys.readouterr()
    _, lead, unknown = (" ".join(line.split()) for line in out.splitlines())
    assert lead == "found 1 41.5 lead 25.0% 20,30 300x200 above 0.99 video, external [Travel] Ferry returns"
    assert unknown == "unknown /bridge (a script failed)"
    assert "no data" in err


def test_csv_has_every_part_of_a_teaser(capsys):
    print_result(RESULT, as_json=False, as_csv=True)
    lead, unknown = csv.DictReader(capsys.readouterr().out.splitlines())
    wanted = {"x": "20", "card_x": "10", "card_height": "260", "prominence": "41.5", "share": "0.25", "kind": "video"}
    assert lead.items() >= {**wanted, "kicker": "Travel", "summary": "At last."}.items()
    assert lead["lead"] == lead["external"] == lead["above_fold"]
    assert (unknown["status"], unknown["reason"], unknown["lead"]) == ("unknown", "a script failed", "")
