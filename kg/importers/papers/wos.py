"""Web of Science's plain text. Its tags are the headers of the tab-delimited layout."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from kg.importers.papers.layouts import WOS
from kg.importers.papers.tagged import Tags, chosen_fields, first_of, read_tagged
from kg.importers.papers.vendors import make_paper
from kg.importers.records import Item, Paper
from kg.importers.source import Source

_ONE_ITEM_A_LINE = {"AU", "AF", "BA", "BF", "CA", "CR", "C1", "MH"}


def read(source: Source) -> Iterator[Item]:
    used = "|".join(WOS.headers.values()).split("|")
    return read_tagged(
        source, r"([A-Z][A-Z\d])(?: (.*))?", "PT", "ER", partial(_paper, source), used
    )


def _paper(source: Source, tags: Tags) -> Paper:
    for tag, found in tags.items():
        tags[tag] = ["\n".join(found).replace("\n", "; " if tag in _ONE_ITEM_A_LINE else " ")]
    fields = {field: first_of(tags, *names.split("|")) for field, names in WOS.headers.items()}
    return make_paper(defaultdict(str, fields | chosen_fields(tags, source)), WOS.vendor)
