"""Telling the user how to install an optional part."""

import shlex
import sys

from locator.errors import InputError


def missing_extra(extra: str, feature: str) -> InputError:
    """The error for a `feature` whose packages, those of one of the project's extras, are not installed.

    Its command names the packages themselves. The project is installed from a folder, a git URL or a wheel, and its
    name would fetch somebody else's package.
    """
    from importlib.metadata import requires

    needs = [need.partition(";") for need in requires("news-locate") or ()]
    packages = [package.strip() for package, _, condition in needs if f'extra == "{extra}"' in condition]
    command = shlex.join([sys.executable, "-m", "pip", "install", *packages])
    return InputError(f"{feature} needs more packages: {command}")
