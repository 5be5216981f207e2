"""What the commands do, as functions that take a workspace and return pandas frames."""

from importlib import import_module
from typing import Any


class LazyModules:
    """Imports a module of `kg.api` when it is first used, so that commands start quickly."""

    def __getattr__(self, name: str) -> Any:
        return import_module(f"kg.api.{name}")
