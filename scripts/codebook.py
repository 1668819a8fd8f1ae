"""Write the tables of docs/codebook.md from locator/reports/tables/codebook.toml."""

from pathlib import Path

from locator.reports.tables.codebook import CODEBOOK, SOURCE

PAGE = Path(__file__).parents[1] / "docs" / "codebook.md"
MARK = "<!-- scripts/codebook.py writes the rest. -->\n"


def names_of(key):
    return ", ".join(f"`{name}`" for name in key.split())


def section(table):
    entry, columns = CODEBOOK[table], SOURCE[table]["columns"]
    own = {key: each for key, each in columns.items() if not isinstance(each, str)}
    text = [f"One row is {entry.row}.", *entry.notes.split()]
    for other in dict.fromkeys(each for each in columns.values() if isinstance(each, str)):
        keys = " ".join(key for key, each in columns.items() if each == other)
        text.append(f"As in [`{other}`](#{other}): {names_of(keys)}.")
    rows = [f"| {names_of(key)} | {kind} | {meaning} |\n" for key, (kind, meaning) in own.items()]
    return f"\n## {table}\n\n{' '.join(text)}\n\n| Column | Type | Meaning |\n|---|---|---|\n{''.join(rows)}"


def page():
    return PAGE.read_text(encoding="utf-8").partition(MARK)[0] + MARK + "".join(map(section, CODEBOOK))


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
