"""The parameters that many routes take."""

from typing import Annotated

from fastapi import Depends, Query

from kg.filters import PaperFilter

Id = Annotated[str, Query(min_length=1, max_length=2000)]
OptionalId = Annotated[str, Query(max_length=2000)]
Question = Annotated[str, Query(max_length=4000)]
Examples = Annotated[list[str] | None, Query(max_length=200)]
Filter = Annotated[str, Query(max_length=500)]
Limit = Annotated[int, Query(ge=1, le=500)]
Offset = Annotated[int, Query(ge=0, le=10**9)]


def _only(
    years: Filter = "",
    type: Filter = "",
    venue: Filter = "",
    institution: Filter = "",
    country: Filter = "",
    theme: Filter = "",
) -> PaperFilter:
    others = {
        "type": type,
        "venue": venue,
        "institution": institution,
        "country": country,
        "theme": theme,
    }
    return PaperFilter.parse(
        years.strip(), **{name: text.strip() or None for name, text in others.items()}
    )


Only = Annotated[PaperFilter, Depends(_only)]
