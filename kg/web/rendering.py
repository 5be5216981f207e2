"""The templates, which the explorer and the report share. All values are escaped."""

from base64 import b64encode
from pathlib import Path
from urllib.parse import urlencode

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from kg.analysis.models import counted
from kg.web import charts

STATIC = Path(__file__).with_name("static")


def _url(page: str, id: str | None = None, **parameters: object) -> str:
    """Ids are URIs and DOIs, full of slashes and dots, so they travel in the query."""
    query = urlencode(({"id": id} if id else {}) | parameters, safe=":/")
    return f"/{page}?{query}" if query else f"/{page}"


def _commands(message: str) -> Markup:
    """Shows the `commands` in one of kg's messages as code."""
    parts = message.split("`")
    return Markup().join(
        Markup("<code>{}</code>").format(part) if place % 2 else part
        for place, part in enumerate(parts)
    )


templates = Environment(
    loader=FileSystemLoader([Path(__file__).with_name("templates"), STATIC]),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
templates.globals.update(url=_url, charts=charts)
templates.filters.update(
    counted=counted,
    commands=_commands,
    number=lambda number: f"{number:,.0f}",
    inline=lambda svg: "data:image/svg+xml;base64," + b64encode(svg).decode(),
)
