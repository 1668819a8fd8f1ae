"""docs/research.md runs as it stands, on a folder of saved pages."""

import re
import shlex
from pathlib import Path

import matplotlib.pyplot as plt
import pytest

from locator.cli import main

PAGE = Path(__file__).parents[2] / "docs" / "research.md"
TITLES = {
    "u": "Ukraine asks its neighbours for help",
    "o": "Russia sends a small team to the Olympics",
    "s": "Storm closes the harbour bridge again",
    "t": "Council votes on a new tram line",
    "f": "Ferry fares will rise in the spring",
    "c": "Old cinema will reopen as a theatre",
    "p": "Farmers warn of a poor potato harvest",
}
# Of the stories that come, u is seen twice, s once, and p is still there after three days.
DAYS = ["otfc", "uotfcp", "sotfcup", "otfcp"]


def saved_page(names):
    items = "".join(
        f'<h2 style="font-size:{40 if name == names[0] else 20}px"><a href="/2026/03/01/{TITLES[name].lower().replace(" ", "-")}">{TITLES[name]}</a></h2>'
        for name in names
    )
    return f'<!DOCTYPE html><link rel="canonical" href="https://news.example/"><style>body {{ margin: 40px }}</style><main>{items}</main>'


def test_it_goes_from_captures_to_attention_and_survival(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LOCATOR_DB", "store.db")
    plt.switch_backend("agg")
    Path("captures").mkdir()
    for day, names in enumerate(DAYS, 1):
        Path(f"captures/2026-03-0{day}T12-00-00Z.html").write_text(saved_page(names))
    made = {}
    for kind, code in re.findall(r"^```(\w+)\n(.*?)^```", PAGE.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL):
        if kind == "csv":
            Path("codebook.csv").write_text(code)
        elif kind == "sh":
            assert not any(main(shlex.split(line)[1:]) for line in code.splitlines())
        elif kind == "python":
            exec(code, made)
    plt.close("all")
    before, as_lead, low_down, after = made["attention"].iloc[:, 0]
    assert before == after == 0 < low_down < as_lead
    assert made["survival"].to_dict() == pytest.approx({0: 1, 24: 2 / 3, 48: 1 / 3})
    assert all(Path(f"{name}.png").stat().st_size for name in ("topics", "attention", "survival"))
