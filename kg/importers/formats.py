"""The formats that kg reads. A reader's module is imported when a file needs it."""

from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from typing import Literal, NamedTuple

from kg.importers.records import Item

Holds = Literal["papers", "concepts", "pages"]


class Format(NamedTuple):
    """What a format holds, and which function reads it."""

    holds: Holds
    module: str
    function: str = "read"
    is_json: bool = False  # the function then turns one JSON object into a record

    def reader(self) -> Callable[..., Iterator[Item]]:
        from kg.importers.json_files import read_objects

        function = getattr(import_module(f"kg.importers.{self.module}"), self.function)
        return partial(read_objects, convert=function) if self.is_json else function


FORMATS = {
    "jsonl": Format("papers", "papers.native", "read_papers"),
    "jsonl-pages": Format("pages", "papers.native", "read_pages"),
    "openalex": Format("papers", "papers.openalex", "paper", is_json=True),
    "crossref": Format("papers", "papers.crossref", "paper", is_json=True),
    "semantic-scholar": Format("papers", "papers.semantic_scholar", "paper", is_json=True),
    "openalex-csv": Format("papers", "papers.table_records"),
    "scopus": Format("papers", "papers.table_records"),
    "dimensions": Format("papers", "papers.table_records"),
    "lens": Format("papers", "papers.table_records"),
    "table": Format("papers", "papers.table_records"),
    "annotations": Format("papers", "papers.table_records"),
    "wos": Format("papers", "papers.wos"),
    "wos-tab": Format("papers", "papers.table_records"),
    "ris": Format("papers", "papers.ris"),
    "bibtex": Format("papers", "papers.bibtex"),
    "pubmed-xml": Format("papers", "papers.pubmed", "read_xml"),
    "medline": Format("papers", "papers.pubmed", "read_medline"),
    "eric": Format("papers", "papers.pubmed", "read_eric"),
    "endnote-xml": Format("papers", "papers.reference_managers", "read_endnote_xml"),
    "endnote": Format("papers", "papers.reference_managers", "read_endnote_tagged"),
    "refworks": Format("papers", "papers.reference_managers", "read_refworks"),
    "arxiv": Format("papers", "papers.arxiv", "paper", is_json=True),
    "europe-pmc": Format("papers", "papers.europe_pmc", "paper", is_json=True),
    "dblp": Format("papers", "papers.dblp", "paper", is_json=True),
    "dublin-core": Format("papers", "papers.dublin_core"),
    "marc": Format("papers", "papers.marc", "read_binary"),
    "marcxml": Format("papers", "papers.marc", "read_xml"),
    "annif-corpus": Format("papers", "papers.annif", "read_corpus"),
    "annif-csv": Format("papers", "papers.table_records"),
    "annif-jsonl": Format("papers", "papers.annif", "paper", is_json=True),
    "annif-folder": Format("papers", "papers.annif", "read_folder"),
    "skos": Format("concepts", "vocabularies.skos"),
    "mesh-xml": Format("concepts", "vocabularies.mesh"),
    "obo": Format("concepts", "vocabularies.obo"),
    "annif-vocab": Format("concepts", "papers.annif", "read_vocabulary"),
    "vocab-table": Format("concepts", "papers.table_records", "read_vocabulary"),
    "openalex-concepts": Format("concepts", "papers.openalex", "read_concepts"),
    "mediawiki-xml": Format("pages", "wikipedia.mediawiki_xml"),
    "mediawiki-sql": Format("pages", "wikipedia.mediawiki_sql"),
    "wikidata": Format("pages", "wikipedia.wikidata"),
}
