"""Imports the libraries that kg leaves out on a Python for which they have no wheels."""

from importlib import import_module
from typing import Any

from kg.errors import InputError


def library(name: str, purpose: str) -> Any:
    try:
        return import_module(name)
    except ModuleNotFoundError as error:
        raise InputError(
            f"{purpose} needs {name}, which has no wheels for Python 3.14. "
            "Install kg with Python 3.13."
        ) from error
