"""kg query."""

import json
import re
from importlib.resources import files

from kg.cli.commands import EXPLORE, Workspace, api, app, argument, flag, option, refuse
from kg.cli.options import Format, FormatOption, parse_pairs
from kg.cli.output import print_rows, say
from kg.errors import InputError


@app.command(rich_help_panel=EXPLORE)
def query(
    workspace: Workspace,
    text: str = argument(default="", metavar="CYPHER|NAME", show_default=False),
    parameters: list[str] | None = option(
        "A parameter: JSON, or else text.", name="--param", metavar="NAME=VALUE"
    ),
    list_them: bool = flag("--list", "List the named queries."),
    print_it: bool = flag("--print", "Print a named query, to paste into Neo4j Browser."),
    style: bool = flag("--style", "Print colours and captions for Neo4j Browser."),
    format: FormatOption = Format.TABLE,
) -> None:
    """Run any read query, or a named one."""
    values = {name: _value(value) for name, value in parse_pairs(parameters, "--param").items()}
    if style:
        refuse("with --style", but=["style"])
        say(files("kg.cypher").joinpath("library/style.grass").read_text(encoding="utf-8"))
    elif list_them:
        refuse("with --list", but=["list_them", "format"])
        print_rows(api.query.named_queries(), format)
    elif not text:
        raise InputError("Give a query in Cypher, or a name from `kg query --list`.")
    elif print_it:
        refuse("with --print", "format")
        say(api.query.named_query(text, values))
    elif unused := [
        name for name in values if " " in text and not re.search(rf"\$`?{re.escape(name)}\b", text)
    ]:
        raise InputError(f"The query has no parameter ${unused[0]}.")
    else:
        print_rows(api.query.query(workspace, text, values), format)


def _value(text: str) -> object:
    try:
        return json.loads(text)
    except ValueError:
        return text
