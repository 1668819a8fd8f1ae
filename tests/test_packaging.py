import shutil
import subprocess
import sys
import tomllib
import zipfile
from itertools import chain
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from locator.extras import missing_extra

ROOT = Path(__file__).parents[1]


def test_the_wheel_holds_every_source_file(tmp_path):
    source = tmp_path / "source"
    for folder in ("locator", "templates"):
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__"))
    expected = {path.relative_to(source).as_posix() for path in source.rglob("*") if path.is_file()}
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, source)
    build = "from setuptools.build_meta import build_wheel; build_wheel('..')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)
    shipped = zipfile.ZipFile(next(tmp_path.glob("*.whl"))).namelist()
    assert expected - {name.replace("locator/templates/", "templates/") for name in shipped} == set()


def test_an_old_python_is_refused_and_a_venv_that_it_left_is_replaced(tmp_path):
    old = tmp_path / ".venv/bin/python"
    old.parent.mkdir(parents=True)
    for program in (old, old.with_name("pip")):
        program.write_text('#!/bin/sh\n[ "$1" = --version ] && echo Python 3.10.12')
        program.chmod(0o755)

    def make_venv(python):
        return subprocess.run(
            ["sh", ROOT / "scripts/make-venv.sh", python], cwd=tmp_path, capture_output=True, text=True
        )

    refused = make_venv(old)
    assert refused.returncode == 2 and "3.11 or later" in refused.stderr and "3.10.12" in refused.stderr
    assert make_venv(sys.executable).returncode == 0
    assert subprocess.run([old, "-c", "import tomllib"]).returncode == 0


def test_a_missing_extra_is_installed_by_its_packages_and_never_by_the_projects_name():
    message = str(missing_extra("s3", "S3"))
    assert "pip install 's3fs>=" in message and "news-locate[" not in message


@pytest.mark.parametrize("python", ["3.11", "3.14"])
@pytest.mark.parametrize("platform", ["linux", "darwin"])
def test_every_dependency_has_one_pin_and_allows_it(platform, python):
    def applying(lines):
        machine = {"sys_platform": platform, "python_version": python, "python_full_version": f"{python}.6"}
        return [each for each in map(Requirement, lines) if not each.marker or each.marker.evaluate(machine)]

    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    needs = applying(chain(project["dependencies"], *project["optional-dependencies"].values()))
    pins = applying((ROOT / "constraints.txt").read_text().splitlines())
    for need in needs:
        versions = [
            exact.version for pin in pins if pin.name == canonicalize_name(need.name) for exact in pin.specifier
        ]
        assert len(versions) == 1 and versions[0] in need.specifier, f"{need}: run `make pins UPGRADE=`"
