import os
import re
import subprocess
import sys

import httpx

# The command as it is, but with no time to spare, as on a very slow machine.
HURRIED = (
    "import sys, locator.cli, locator.demo.day as day; day.track_day.__defaults__ = (0,); sys.exit(locator.cli.main())"
)


def test_the_demo_serves_a_tracked_day_and_leaves_nothing_behind(tmp_path):
    places = {"TMPDIR": tmp_path, "XDG_DATA_HOME": tmp_path / "data", "LOCATOR_DB": tmp_path / "own.db"}
    command = [sys.executable, "-c", HURRIED, "demo", "--no-open"]
    with subprocess.Popen(command, env={**os.environ, **places}, stdout=subprocess.PIPE, text=True) as demo:
        try:
            address = re.search(r"http://\S+", demo.stdout.readline())[0]
            with httpx.Client(base_url=address, timeout=60, trust_env=False) as client:
                sites = client.get("/api/sites").json()
                front = client.get("/api/sites/1/front-page").json()
                rivals = client.get("/api/sites/1/rivals").json()
                clicks = client.get("/api/sites/1/clicks").json()
        finally:
            demo.terminate()
    assert demo.returncode == 0
    assert [site["device"] for site in sites if site["articles"] >= 30] == ["desktop", "mobile"]
    assert {change["kind"] for change in front["changes"]} >= {"entered", "promoted", "demoted", "retitled"}
    assert len(rivals["rivals"]) == 2
    verdicts = {gap["story"]["headline"].split()[1]: gap["verdict"] for gap in rivals["gaps"]}
    assert verdicts["minister"] == "missing"
    assert "buried" in verdicts.values()
    assert clicks["enough_data"]
    assert [each.name for each in tmp_path.iterdir() if each.name.startswith(("locate", "data", "own"))] == []
