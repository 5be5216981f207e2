"""Turns a function of `kg.api.answers` into one that takes a request's parameters."""

from collections.abc import Callable
from inspect import Parameter, Signature, signature
from typing import Annotated, Any

from fastapi import Depends, Query

from kg.api.answers import GraphView
from kg.filters import FILTERS, PaperFilter
from kg.web.explorer import Current

LONGEST_TEXT = 200_000

Id = Annotated[str, Query(min_length=1, max_length=2000)]
OptionalId = Annotated[str, Query(max_length=2000)]
Question = Annotated[str, Query(max_length=4000)]
Limit = Annotated[int, Query(ge=1, le=500)]
Offset = Annotated[int, Query(ge=0, le=10**9)]

_BY_NAME: dict[str, Any] = {
    "q": Question,
    "limit": Limit,
    "depth": Annotated[int, Query(ge=1, le=3)],
    **dict.fromkeys(("like", "unlike"), Annotated[list[str], Query(max_length=200)]),
    **dict.fromkeys(("offset", "references_offset", "cited_by_offset"), Offset),
}


def _filtered(view: GraphView, **texts: str) -> GraphView:
    return view.where(PaperFilter.parse(**texts))


_filtered.__signature__ = Signature(  # type: ignore[attr-defined]
    [Parameter("view", Parameter.KEYWORD_ONLY, annotation=Current)]
    + [
        Parameter(name, Parameter.KEYWORD_ONLY, default="", annotation=Annotated[str, rules])
        for name, help in FILTERS.items()
        for rules in [Query(max_length=500, description=help)]
    ]
)
Filtered = Annotated[GraphView, Depends(_filtered)]


def endpoint(answer: Callable[..., Any], view: Any = Current, **fixed: Any) -> Callable[..., Any]:
    """Return the answer with bounds on its parameters, and without those that are `fixed`."""

    def bounded(parameter: Parameter) -> Parameter:
        kind = {"view": view, **_BY_NAME}.get(parameter.name, parameter.annotation)
        if kind is str:
            kind = Id if parameter.default is Parameter.empty else OptionalId
        return parameter.replace(annotation=kind)

    def call(**given: Any) -> Any:
        return answer(**given, **fixed)

    own = signature(answer)
    asked = [bounded(each) for name, each in own.parameters.items() if name not in fixed]
    call.__signature__ = own.replace(parameters=asked)  # type: ignore[attr-defined]
    call.__doc__ = answer.__doc__
    return call
