"""A morning at three made-up outlets, for the tests of questions across outlets."""

from locator.derive.recording import record
from locator.store.tracking.sites import ensure_site
from tests.stored_pages import page

OURS, POST, STAR = "https://news.example/", "https://post.example/", "https://star.example/"
FILLERS = [
    "Lynx sighted in the eastern hills", "The silent cinema that refused to close", "Rents level off outside the capital",
    "School meals trial lifts attendance", "Weather satellite sends its first pictures", "Libraries win a reprieve in the budget",
    "Spring classic adds a cobbled climb", "Dairy co-operative buys back its creamery", "Low tide uncovers a bronze age causeway",
]  # fmt: skip
HEADLINES = {
    OURS: {
        "storm": "Storm closes ports along the western seaboard",
        "bank": "Central bank holds rates as wage growth cools",
        "yard": "Shipyard takes on 600 apprentices",
        "reef": "Reef nursery reports its first wild spawning",
        **{f"filler{'abcdefghi'[number]}": each for number, each in enumerate(FILLERS)},
    },
    POST: {
        "storm": "Western ports shut as storm halts the ferries",
        "bank": "Bank keeps rates on hold as wage growth slows",
        "yard": "600 apprentices wanted at the shipyard",
        "minister": "Health minister resigns over <b>hospital</b> contracts",
    },
    STAR: {
        "minister": "Health minister quits over hospital contracts scandal",
        "reef": "First wild spawning at the coral reef nursery",
        "llama": "Escaped llama leads police on a five-mile chase",
    },
}
REST = [name for name in HEADLINES[OURS] if name.startswith("filler")]


def show(store, home, step, names, *, device="desktop", headlines=None, **options):
    """Record a page of `home` with these stories, the lead first. Returns the capture's id."""
    worded = HEADLINES.get(home, {}) | (headlines or {})
    urls = {f"{home}news/the-story-of-{name}": worded[name] for name in names}
    change = options.pop("change", lambda result: result)
    result = page(step, urls, headlines=urls, height=4200, **options)
    return record(store, ensure_site(store, home, {"device": device}).id, change(result))


def morning(store):
    """Every 15 minutes from 08:00 to 09:00. The Post is first with the storm, and we are with the reef.

    We lack the minister and the llama, bury the shipyard, and reword the bank's story at 08:45.
    """
    for step in range(5):
        top = ["storm", "bank", "reef"] if step >= 2 else ["bank", "reef"]
        reworded = {"bank": "Central bank holds rates but hints at a cut"} if step >= 3 else {}
        show(store, OURS, step, [*top, *REST, "yard"], headlines=reworded)
        show(store, POST, step, ["storm", "yard", "minister", "bank"] if step >= 1 else ["bank", "yard", "minister"])
        show(store, STAR, step, ["minister", "llama", "reef"] if step >= 3 else ["minister", "llama"])
