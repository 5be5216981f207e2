"""Counts what became of a file's records, and says what the file lacked."""

import logging
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from kg.importers.records import Paper, Skipped

SKIPS_SHOWN = 20
COST_OF_LACKING = {
    "abstracts": "concepts and tags rest on titles",
    "years": "no trends",
    "authors": "no experts, and no co-authors to inform the vectors",
    "affiliations": "no filters by institution or country",
    "references": "no citations to inform the tags",
}

log = logging.getLogger(__name__)


@dataclass
class Report:
    """The summary of one file's import."""

    file: str
    format: str
    outcomes: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)
    shared_ids: list[str] = field(default_factory=list)  # one for each record kept apart
    error: str = ""  # why the file gave nothing, or broke off
    is_quiet: bool = False
    is_empty: bool = False
    may_be_empty: bool = False
    _papers_with: Counter[str] = field(default_factory=Counter)

    @property
    def records(self) -> int:
        return self.outcomes.total() - self.outcomes["skipped"]

    def skip(self, skipped: Skipped) -> None:
        self.outcomes["skipped"] += 1
        if self.outcomes["skipped"] <= SKIPS_SHOWN and not self.is_quiet:
            log.warning("%s, %s: skipped: %s", self.file, skipped.place, skipped.reason)

    def observe(self, paper: Paper) -> None:
        if paper.partial:
            return
        seen = self._papers_with
        seen["anything"] += 1
        seen["abstracts"] += bool(paper.abstract)
        seen["years"] += bool(paper.year)
        seen["authors"] += bool(paper.authors)
        seen["affiliations"] += bool(
            paper.institutions or any(a.institutions for a in paper.authors)
        )
        seen["references"] += bool(paper.references or paper.cited_works)
        seen["cut authors"] += paper.authors_truncated

    def remarks(self) -> Iterator[str]:
        seen = self._papers_with
        if seen["anything"] and (lacking := [what for what in COST_OF_LACKING if not seen[what]]):
            yield "Has " + ", ".join(f"no {x} ({COST_OF_LACKING[x]})" for x in lacking) + "."
        if seen["cut authors"]:
            yield f"Papers whose list of authors may be incomplete: {seen['cut authors']:,}."
        if self.shared_ids:
            yield (
                "Records that share an id with a different work, and so stay apart as papers of "
                f"their own: {len(self.shared_ids):,}. One such id is {self.shared_ids[0]}."
            )
        if self.outcomes["waiting"]:
            yield f"Rows that wait for their papers to be imported: {self.outcomes['waiting']:,}."
        if self.outcomes["skipped"] > SKIPS_SHOWN:
            yield f"Only the first {SKIPS_SHOWN} skipped records were listed."
        yield from self.notes
