"""One transaction's worth of changes to papers."""

from collections.abc import Iterable
from dataclasses import dataclass

import msgspec

from kg.graph.connection import Graph, Row
from kg.ingest.claims import distinct


@dataclass(frozen=True)
class PaperBatch:
    papers: list[Row]  # from paper_row
    fragments: list[Row]
    replaced: list[str]  # the stored papers and fragments whose place these take

    def commit(self, graph: Graph) -> None:
        kept = {paper["id"] for paper in self.papers}
        headings = distinct(heading for paper in self.papers for heading in paper["headings"])
        authors = _unique(author for paper in self.papers for author in paper["authors"])
        venues = _unique(paper["venue"] for paper in self.papers if paper["venue"])
        with graph.transaction() as writer:
            if self.replaced:
                writer.write("ingest/unlink_papers", ids=self.replaced)
                writer.write("ingest/delete_papers", ids=sorted(set(self.replaced) - kept))
            writer.write_rows("ingest/write_fragments", self.fragments)
            writer.write_rows("ingest/write_headings", map(msgspec.structs.asdict, headings))
            # Edges are made by element id, which is several times quicker than by key.
            concepts = distinct(id for paper in self.papers for id, _ in paper["subjects"])
            concept_at = _elements(writer.write("ingest/find_subjects", ids=concepts))
            venue_at = _elements(writer.write("ingest/write_venues", rows=venues))
            author_at = _elements(writer.write("ingest/write_authors", rows=authors))
            writer.write_rows(
                "ingest/write_affiliations", (a for a in authors if a["institutions"])
            )
            paper_at = self._write_nodes(writer)
            edges = [
                {
                    "paper": paper_at[paper["id"]],
                    "aliases": paper["properties"]["aliases"],
                    "authors": [author_at[author["id"]] for author in paper["authors"]],
                    "venue": paper["venue"] and venue_at[paper["venue"]["id"]],
                    "subjects": [[concept_at[id], files] for id, files in paper["subjects"]],
                }
                for paper in self.papers
            ]
            writer.write("ingest/link_papers", rows=edges)

    def _write_nodes(self, writer: Graph) -> dict[str, str]:
        replaced = set(self.replaced)
        new, changed = [], []
        for paper in self.papers:
            properties = {"id": paper["id"], **paper["properties"]}
            if paper["id"] in replaced:
                changed.append(properties)
            else:
                new.append({name: value for name, value in properties.items() if value is not None})
        return _elements(
            writer.write("ingest/create_papers", rows=new)
            + writer.write("ingest/update_papers", rows=changed)
        )


def _elements(results: list[Row]) -> dict[str, str]:
    return {id: element for result in results for id, element in result["elements"]}


def _unique(rows: Iterable[Row]) -> list[Row]:
    return list({msgspec.json.encode(row): row for row in rows}.values())
