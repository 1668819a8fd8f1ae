import os
import re
import subprocess
import sys
from pathlib import Path

import httpx

from eval.tracking_rig import wait_for


def test_the_demo_opens_early_fills_the_day_in_and_leaves_nothing_behind(tmp_path):
    places = {"TMPDIR": tmp_path, "XDG_DATA_HOME": tmp_path / "data", "LOCATOR_DB": tmp_path / "own.db"}
    command = [Path(sys.executable).with_name("locate"), "demo", "--no-open"]
    with subprocess.Popen(command, env={**os.environ, **places}, stdout=subprocess.PIPE, text=True) as demo:
        try:
            address = re.search(r"http://\S+", demo.stdout.readline())[0]
            with httpx.Client(base_url=address, timeout=60, trust_env=False) as client:
                front = client.get("/api/sites/1/front-page").json()
                assert len(client.get("/api/sites/1/captures").json()["captures"]) < 23
                wait_for(lambda: len(client.get("/api/sites/1/captures").json()["captures"]) > 3)
                sites = client.get("/api/sites").json()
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
