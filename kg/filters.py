"""Narrows a question to some of the papers."""

import re
from dataclasses import dataclass

from kg.errors import InputError


@dataclass(frozen=True)
class PaperFilter:
    """Letter case is ignored. `venue` and `institution` match any part of a name."""

    first_year: int | None = None
    last_year: int | None = None
    type: str | None = None
    venue: str | None = None
    institution: str | None = None
    country: str | None = None
    theme: str | None = None

    @classmethod
    def parse(cls, years: str | None = None, **others: str | None) -> "PaperFilter":
        """`years` is 1995, 1990-1999, 1990 to 1999, 1990- or -1999."""
        if not years:
            return cls(None, None, **others)
        found = re.fullmatch(
            r"(\d{4})?(?:([-–:])(\d{4})?)?", re.sub(r"\s*\bto\b\s*", "-", years).replace(" ", "")
        )
        if not found or not (found[1] or found[3]):
            raise InputError(
                f"Years must look like 1995, 1990-1999, 1990- or -1999, not {years!r}."
            )
        first = int(found[1]) if found[1] else None
        last = int(found[3]) if found[3] else None if found[2] else first
        if first and last and first > last:
            raise InputError(f"The years {years} run backwards.")
        return cls(first, last, **others)


EVERY_PAPER = PaperFilter()
