"""The formats that kg reads. A reader's module is imported when a file needs it."""

from collections.abc import Callable, Iterator
from importlib import import_module
from typing import Literal, NamedTuple

from kg.importers.records import Item

Holds = Literal["papers", "concepts", "pages"]


class Format(NamedTuple):
    holds: Holds
    module: str
    function: str = "read"

    def reader(self) -> Callable[..., Iterator[Item]]:
        return getattr(import_module(f"kg.importers.{self.module}"), self.function)


FORMATS = {
    "jsonl": Format("papers", "native", "read_papers"),
    "jsonl-pages": Format("pages", "native", "read_pages"),
    "openalex": Format("papers", "openalex", "read_works"),
    "crossref": Format("papers", "crossref"),
    "semantic-scholar": Format("papers", "semantic_scholar"),
    "openalex-csv": Format("papers", "table_records"),
    "scopus": Format("papers", "table_records"),
    "dimensions": Format("papers", "table_records"),
    "lens": Format("papers", "table_records"),
    "table": Format("papers", "table_records"),
    "annotations": Format("papers", "table_records"),
    "wos": Format("papers", "wos"),
    "wos-tab": Format("papers", "table_records"),
    "ris": Format("papers", "ris"),
    "bibtex": Format("papers", "bibtex"),
    "pubmed-xml": Format("papers", "pubmed", "read_xml"),
    "medline": Format("papers", "pubmed", "read_medline"),
    "marc": Format("papers", "marc", "read_binary"),
    "marcxml": Format("papers", "marc", "read_xml"),
    "annif-corpus": Format("papers", "annif", "read_corpus"),
    "annif-csv": Format("papers", "table_records"),
    "annif-jsonl": Format("papers", "annif", "read_json"),
    "annif-folder": Format("papers", "annif", "read_folder"),
    "skos": Format("concepts", "skos"),
    "annif-vocab": Format("concepts", "annif", "read_vocabulary"),
    "vocab-table": Format("concepts", "table_records", "read_vocabulary"),
    "openalex-concepts": Format("concepts", "openalex", "read_concepts"),
    "mediawiki-xml": Format("pages", "mediawiki_xml"),
    "mediawiki-sql": Format("pages", "mediawiki_sql"),
    "wikidata": Format("pages", "wikidata"),
}
