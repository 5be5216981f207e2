"""Loads the fitted models and the word lists that ship beside kg's code."""

from functools import cache
from importlib.resources import files
from typing import Any

import msgspec


@cache
def shipped(package: str | None, name: str, kind: Any = Any) -> Any:
    """Return the content of a JSON or TOML file of a package, which is read only once."""
    decode = msgspec.toml.decode if name.endswith(".toml") else msgspec.json.decode
    return decode(files(package or "").joinpath(name).read_bytes(), type=kind)
