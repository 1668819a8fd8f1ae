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


@pytest.fixture
def make_venv(tmp_path):
    """Run the script on a machine whose only programs are those in `bin/`."""
    shutil.copy(ROOT / ".python-version", tmp_path)
    (tmp_path / "bin").mkdir()
    command = [shutil.which("sh"), ROOT / "scripts/make-venv.sh"]
    environment = {"PATH": str(tmp_path / "bin")}
    return lambda *python: subprocess.run(
        [*command, *python], cwd=tmp_path, env=environment, capture_output=True, text=True
    )


def write_program(path, script):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{script}")
    path.chmod(0o755)


@pytest.mark.parametrize("version", ["3.11.9", "3.15.0"])
def test_another_python_is_refused_in_one_line_that_says_what_to_do(make_venv, tmp_path, version):
    write_program(tmp_path / "bin/python3", f"echo Python {version}")
    for refused in (make_venv(), make_venv("python3")):
        assert refused.returncode == 2 and len(refused.stderr.splitlines()) == 1
        assert "needs Python 3.14" in refused.stderr and "uv" in refused.stderr and version in refused.stderr


@pytest.mark.parametrize("found_by", ["name", "uv"])
def test_the_right_python_is_found_and_replaces_a_venv_that_another_left(make_venv, tmp_path, found_by):
    for program in ("bin/python3", ".venv/bin/python", ".venv/bin/pip"):
        write_program(tmp_path / program, "echo Python 3.15.0")
    if found_by == "uv":
        write_program(tmp_path / "bin/uv", f'[ "$2" = install ] || echo {sys.executable}')
    else:
        write_program(tmp_path / "bin/python3.14", f'exec {sys.executable} "$@"')
    assert make_venv().returncode == 0
    assert subprocess.run([tmp_path / ".venv/bin/python", "-c", "import compression.zstd"]).returncode == 0
    (tmp_path / ".venv/.installed").touch()
    assert make_venv().returncode == 0 and (tmp_path / ".venv/.installed").exists()


def test_a_missing_extra_is_installed_by_its_packages_and_never_by_the_projects_name():
    message = str(missing_extra("s3", "S3"))
    assert "pip install 's3fs>=" in message and "news-locate[" not in message


@pytest.mark.parametrize("platform", ["linux", "darwin"])
def test_every_dependency_has_one_pin_and_allows_it(platform):
    def applying(lines):
        machine = {"sys_platform": platform}
        return [each for each in map(Requirement, lines) if not each.marker or each.marker.evaluate(machine)]

    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    needs = applying(chain(project["dependencies"], *project["optional-dependencies"].values()))
    pins = applying((ROOT / "constraints.txt").read_text().splitlines())
    for need in needs:
        versions = [
            exact.version for pin in pins if pin.name == canonicalize_name(need.name) for exact in pin.specifier
        ]
        assert len(versions) == 1 and versions[0] in need.specifier, f"{need}: run `make pins UPGRADE=`"
