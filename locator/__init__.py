"""Find where a news article stands on its newspaper's homepage."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from locator.api import Locator as Locator
    from locator.api import locate as locate
    from locator.errors import CaptureError as CaptureError
    from locator.errors import InputError as InputError
    from locator.errors import LocatorError as LocatorError
    from locator.errors import SetupError as SetupError
    from locator.evaluation.evaluate import evaluate as evaluate
    from locator.model.capture import Capture as Capture
    from locator.model.geometry import Box as Box
    from locator.model.options import CaptureOptions as CaptureOptions
    from locator.model.results import Article as Article
    from locator.model.results import Placement as Placement
    from locator.model.results import Result as Result
    from locator.pipeline.homepage import Homepage as Homepage
    from locator.pipeline.screenshot import Screenshot as Screenshot
    from locator.records import Wrapper as Wrapper
    from locator.records import find_records as find_records
    from locator.records import learn as learn
    from locator.store_api import Store as Store

# Each name is imported on first use, so that commands which need no browser and no OpenCV start quickly.
_EXPORTS = {
    "api": ["Locator", "locate"],
    "evaluation.evaluate": ["evaluate"],
    "model.capture": ["Capture"],
    "model.options": ["CaptureOptions"],
    "errors": ["CaptureError", "InputError", "LocatorError", "SetupError"],
    "store_api": ["Store"],
    "model.geometry": ["Box"],
    "pipeline.homepage": ["Homepage"],
    "pipeline.screenshot": ["Screenshot"],
    "records": ["Wrapper", "find_records", "learn"],
    "model.results": ["Article", "Placement", "Result"],
}
_MODULE_OF = {name: module for module, names in _EXPORTS.items() for name in names}
__all__ = sorted(_MODULE_OF)

if not TYPE_CHECKING:

    def __dir__():
        return __all__

    def __getattr__(name):
        if name not in _MODULE_OF:
            raise AttributeError(f"module 'locator' has no attribute {name!r}")
        return getattr(import_module(f"locator.{_MODULE_OF[name]}"), name)
