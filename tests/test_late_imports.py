import sys
import time
from concurrent.futures import ThreadPoolExecutor
from importlib.machinery import SourceFileLoader

from locator.late_imports import load


def test_two_threads_load_a_package_and_a_module_inside_it(tmp_path, monkeypatch):
    package = tmp_path / "slow_package"
    package.mkdir()
    (package / "__init__.py").write_text("import slow_package.part\n")
    (package / "part.py").write_text("")
    monkeypatch.syspath_prepend(tmp_path)
    # The danger lasts from taking the package's lock until it is in sys.modules.
    monkeypatch.setattr(SourceFileLoader, "create_module", lambda *_: time.sleep(0.2), raising=False)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(load, ["slow_package", "slow_package.part"]))
    assert "slow_package.part" in sys.modules
