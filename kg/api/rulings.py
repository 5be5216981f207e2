"""Merge, split and rename themes, authors, institutions, venues and papers."""

from collections.abc import Iterator, Sequence

from kg.corrections.listing import ABOUT_NOTHING, Described
from kg.corrections.rulings import Ruling, read_rulings, write_rulings
from kg.corrections.themes import apply_theme_rulings, successors
from kg.graph.connection import Graph


def rule(graph: Graph, rulings: Sequence[Ruling]) -> None:
    """Make these the rulings, and bring the graph into line with them. Call it as the writer."""
    from kg.ingest.importing import Importer

    stored = read_rulings(graph)
    changed = {ruling.kind for ruling in {*stored} ^ {*rulings}}
    if changed - {"theme"}:
        with Importer(graph) as importer:
            importer.rule(rulings, [each for each in stored if each not in rulings])
            importer.settle()

    def on_themes(transaction: Graph) -> None:
        write_rulings(transaction, rulings)
        transaction.write("store/touch", given="theme_rulings")  # which the explorer watches
        apply_theme_rulings(transaction)

    if "theme" in changed:
        graph.atomically(on_themes)


def with_ruling(rulings: Sequence[Ruling], new: Ruling) -> list[Ruling]:
    return [*(ruling for ruling in rulings if ruling.key != new.key), new]


def describe_rulings(graph: Graph, rulings: Sequence[Ruling]) -> Iterator[Described]:
    stored = read_rulings(graph)
    for ruling in rulings:
        status = "applies" if ruling in stored else "withdrawn"
        if status == "applies" and ruling.kind == "theme" and not successors(graph, ruling, {}):
            status = f"{ABOUT_NOTHING}: no theme holds a third of its papers now"
        named = (ruling.subject, "", "; ".join(ruling.papers), ruling.value)
        yield Described(
            ruling.key, ruling.action, *named, ruling.meaning, status, ruling.kind, ruling.batch
        )
