"""Importing a slow module when it is first needed, where other threads may be doing the same."""

import threading
from functools import cache
from importlib import import_module

_one_at_a_time = threading.Lock()


@cache
def load(module: str) -> None:
    """Python raises a deadlock error if one thread imports a package while another imports a module inside it."""
    with _one_at_a_time:
        import_module(module)
