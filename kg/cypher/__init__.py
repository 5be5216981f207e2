"""Every query, one file each. Its first line says what it answers."""

from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent


@cache
def load(name: str) -> str:
    """The text of the query `area/name`."""
    return (FOLDER / f"{name}.cypher").read_text(encoding="utf-8")
