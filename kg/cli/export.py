"""kg export."""

import sys
from pathlib import Path
from typing import Annotated, Literal, get_args

import typer

from kg.cli.options import MANAGE, Format, LabelsOption, app, open_workspace
from kg.cli.output import print_rows, say
from kg.cli.paper_lists import OutputOption
from kg.errors import InputError
from kg.exports.files import destination, folder_destination, text_destination

export = typer.Typer(help="Write results to standard output or a file.", no_args_is_help=True)
app.add_typer(export, name="export", rich_help_panel=MANAGE)

FolderOption = Annotated[Path, typer.Option("--output", "-o", help="Write into this folder.")]
TableFormat = Literal["table", "tsv", "csv", "json", "parquet"]
TABLES = {
    "tags": "Each paper's concepts: paper, concept, score.",
    "hierarchy": "The learned edges: child, parent, kind, score.",
    "vectors": "The concept vectors: concept, then one column a dimension.",
    "concepts": "The concepts: concept, name, level, papers, source, synonyms, all_papers.",
    "themes": "Each paper's theme: paper, theme, name, subtheme, subtheme_name, score.",
    "merges": "The records that were merged on import, and why.",
}


def _add_table(name: str, help: str) -> None:
    @export.command(name, help=help)
    def command(
        output: OutputOption = None,
        format: Annotated[
            TableFormat | None, typer.Option(help="Default: by the file's ending, else tsv.")
        ] = None,
    ) -> None:
        from kg.api import export as api

        ending = output.suffix.lower().removeprefix(".") if output else ""
        chosen = format or (ending if ending in get_args(TableFormat) else "tsv")
        with open_workspace() as workspace:
            frame = getattr(api, f"export_{name}")(workspace)
        if chosen == "parquet":
            _refuse_terminal(output)
            with destination(output) as stream:
                stream.write(frame.to_parquet(index=False))
        else:
            with text_destination(output) as text:
                print_rows(frame, Format(chosen), text)


for _name, _help in TABLES.items():
    _add_table(_name, _help)


@export.command()
def skos(
    output: OutputOption = None,
    proposals: Annotated[
        bool, typer.Option("--proposals", help="What kg would add to an imported thesaurus.")
    ] = False,
) -> None:
    """The concepts and their hierarchy, as SKOS in Turtle."""
    from kg.exports.skos import write

    with open_workspace() as workspace, destination(output) as stream:
        write(workspace, stream, proposals)


@export.command()
def marc(
    file: Annotated[Path, typer.Argument(help="Your records, in MARC 21 or MARCXML.")],
    output: OutputOption = None,
    limit: Annotated[int, typer.Option(min=1, help="The most new subjects for a record.")] = 10,
    threshold: Annotated[float, typer.Option(min=0, max=1, help="Only tags this sure.")] = 0,
    scheme: Annotated[
        str | None, typer.Option(help="Only this scheme. Default: the imported vocabularies.")
    ] = None,
    source_code: Annotated[
        str, typer.Option(help="What to put in $2. Default: the vocabulary's code, else local.")
    ] = "",
    language: LabelsOption = None,
) -> None:
    """Your own records with new subjects, of which the unreviewed are marked as machine-made."""
    from kg.api.marc import export_marc

    _refuse_terminal(output)
    if output and output.exists() and file.exists() and output.samefile(file):
        raise InputError("Write to another file, so that your records stay as they are.")
    with open_workspace() as workspace, destination(output) as stream:
        export_marc(workspace, file, stream, limit, threshold, scheme, source_code, language)


@export.command()
def graphml(
    output: OutputOption = None,
    concepts_only: Annotated[
        bool, typer.Option("--concepts-only", help="Only the concepts and their hierarchy.")
    ] = False,
) -> None:
    """The graph as GraphML, for Gephi, Cytoscape, igraph or NetworkX."""
    from kg.exports.tables import write_graphml

    with open_workspace() as workspace, destination(output) as stream:
        write_graphml(workspace, stream, concepts_only)


@export.command()
def parquet(output: FolderOption = Path("kg-parquet")) -> None:
    """The graph as a folder of Parquet tables, one for each kind of node and edge."""
    from kg.exports.tables import write_parquet

    with open_workspace() as workspace:
        write_parquet(workspace, output)
    say(f"Wrote the tables to {output}.")


@export.command()
def vosviewer(output: FolderOption = Path("kg-vosviewer")) -> None:
    """The concept map as VOSviewer's map and network files."""
    from kg.exports.vosviewer import tables

    with open_workspace() as workspace:
        items, network = tables(workspace)
    paths = folder_destination(output) / "map.txt", output / "network.txt"
    with text_destination(paths[0]) as map_file, text_destination(paths[1]) as network_file:
        print_rows(items, Format.TSV, map_file)
        network.to_csv(network_file, sep="\t", index=False, header=False)
    say(f"Wrote {paths[0]} and {paths[1]}.")


@export.command()
def word2vec(
    output: OutputOption = None,
    ids: Annotated[bool, typer.Option("--ids", help="Key the vectors by id, not by name.")] = False,
) -> None:
    """The concept vectors as word2vec text, which gensim loads."""
    from kg.exports.word2vec import write

    with open_workspace() as workspace, text_destination(output) as stream:
        write(workspace, stream, ids)


def _refuse_terminal(output: Path | None) -> None:
    if output is None and sys.stdout.isatty():
        raise InputError("This format is not for a terminal. Add --output FILE.")
