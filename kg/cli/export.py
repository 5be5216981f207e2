"""kg export."""

import sys
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

import typer

from kg.cli.commands import MANAGE, Workspace, api, app, argument, flag, option
from kg.cli.options import ConceptTypeOption, Format, LabelsOption, OutputOption
from kg.cli.output import print_rows, say
from kg.errors import InputError
from kg.exports.files import destination, text_destination
from kg.filters import PaperFilter

export = app.group("export", "Write results to standard output or a file.", MANAGE)

FolderOption = Annotated[Path, typer.Option("--output", "-o", help="Write into this folder.")]
TableFormat = Literal["table", "tsv", "csv", "json", "parquet"]
As = Annotated[TableFormat | None, typer.Option(help="Default: by the file's ending, else tsv.")]


@export.command()
def tags(
    workspace: Workspace, only: PaperFilter, output: OutputOption = None, format: As = None
) -> None:
    """Write each paper's concepts: paper, concept, score."""
    _write(api.export.export_tags(workspace, only), output, format)


@export.command()
def hierarchy(workspace: Workspace, output: OutputOption = None, format: As = None) -> None:
    """Write the learned edges: child, parent, kind, score."""
    _write(api.export.export_hierarchy(workspace), output, format)


@export.command()
def vectors(workspace: Workspace, output: OutputOption = None, format: As = None) -> None:
    """Write the concept vectors: concept, then a column for each dimension."""
    _write(api.export.export_vectors(workspace), output, format)


@export.command()
def concepts(
    workspace: Workspace,
    only: PaperFilter,
    output: OutputOption = None,
    format: As = None,
    concept_type: ConceptTypeOption = None,
) -> None:
    """Write the concepts, with their papers, synonyms, types and definitions."""
    _write(api.export.export_concepts(workspace, only, concept_type), output, format)


@export.command()
def themes(
    workspace: Workspace, only: PaperFilter, output: OutputOption = None, format: As = None
) -> None:
    """Write each paper's theme: paper, theme, name, subtheme, subtheme_name, score."""
    _write(api.export.export_themes(workspace, only), output, format)


@export.command()
def merges(workspace: Workspace, output: OutputOption = None, format: As = None) -> None:
    """List the records that were merged on import, with the reasons."""
    _write(api.export.export_merges(workspace), output, format)


@export.command()
def skos(
    workspace: Workspace,
    output: OutputOption = None,
    proposals: bool = flag("--proposals", "Write only what kg would add to your thesaurus."),
) -> None:
    """Write the concepts and their hierarchy, as SKOS in Turtle."""
    api.export.export_skos(workspace, output, proposals)


@export.command()
def marc(
    workspace: Workspace,
    file: Path = argument("Your records, in MARC 21 or MARCXML."),
    output: OutputOption = None,
    limit: int = option("The most new subjects for a record.", 10, min=1),
    threshold: float = option("The lowest score to add.", 0, min=0, max=1),
    scheme: str | None = option("Only this scheme. Default: the imported vocabularies."),
    source_code: str = option("What to put in $2. Default: the vocabulary's code, else local.", ""),
    language: LabelsOption = None,
    keep_headings: bool = flag("--keep-headings", "Report outdated headings, and replace none."),
) -> None:
    """Add headings to your MARC records, and mark the unreviewed ones as machine-made."""
    _refuse_terminal(output)
    options = limit, threshold, scheme, source_code, language, keep_headings
    api.marc.export_marc(workspace, file, output, *options)


@export.command()
def graphml(
    workspace: Workspace,
    output: OutputOption = None,
    concepts_only: bool = flag("--concepts-only", "Only the concepts and their hierarchy."),
) -> None:
    """Write the graph as GraphML, for Gephi, Cytoscape, igraph or NetworkX."""
    api.export.export_graphml(workspace, output, concepts_only)


@export.command()
def parquet(workspace: Workspace, output: FolderOption = Path("kg-parquet")) -> None:
    """Write the graph as a folder of Parquet tables, one for each kind of node and edge."""
    api.export.export_parquet(workspace, output)
    say(f"Wrote the tables to {output}.")


@export.command()
def vosviewer(
    workspace: Workspace, only: PaperFilter, output: FolderOption = Path("kg-vosviewer")
) -> None:
    """Write the concept map as VOSviewer's map and network files."""
    api.export.export_vosviewer(workspace, output, only)
    say(f"Wrote {output / 'map.txt'} and {output / 'network.txt'}.")


@export.command()
def word2vec(
    workspace: Workspace,
    output: OutputOption = None,
    ids: bool = flag("--ids", "Key the vectors by id, not by name."),
) -> None:
    """Write the concept vectors as word2vec text, which gensim loads."""
    api.export.export_word2vec(workspace, output, ids)


def _write(frame: Any, output: Path | None, format: str | None) -> None:
    ending = output.suffix.lower().removeprefix(".") if output else ""
    chosen = format or (ending if ending in get_args(TableFormat) else "tsv")
    if chosen == "parquet":
        _refuse_terminal(output)
        with destination(output) as stream:
            stream.write(frame.to_parquet(index=False))
    else:
        with text_destination(output) as text:
            print_rows(frame, Format(chosen), text)


def _refuse_terminal(output: Path | None) -> None:
    if output is None and sys.stdout.isatty():
        raise InputError("This format is not for a terminal. Add --output FILE.")
