"""Page scripts that look at what is drawn."""

from functools import cache
from importlib.resources import files


@cache
def page_script(package: str, name: str) -> str:
    """A script file as a function of `argument`, with the helpers of geometry.js in scope."""
    helpers, body = (
        files(owner).joinpath(file).read_text("utf-8")
        for owner, file in [(__package__, "geometry.js"), (package, name)]
    )
    return f"async argument => {{\n{helpers}\n{body}}}"
