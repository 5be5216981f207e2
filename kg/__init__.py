"""Turn bibliographic records into a knowledge graph of their field."""

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kg.api.field import Field


def open(home: str | Path | None = None, scheduler: str | None = None) -> "Field":
    """Return the workspace in a folder, with all that kg can do as its methods.

    The folder is `home`, else KG_HOME, else `.kg`. The first import creates it.
    """
    from kg.api.field import Field  # not above, since every command imports this package

    return Field(home, scheduler)
