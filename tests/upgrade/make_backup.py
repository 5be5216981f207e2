"""Makes format-N.zip and format-N.json beside this file, with whichever kg is on the path.

Run it once for each released format, from a checkout of that release. All records are invented.
"""

import json
import sys
from pathlib import Path

from kg.api.backup import backup
from kg.api.corrections import correct, list_corrections
from kg.api.discovery import discover
from kg.api.embedding import similar
from kg.api.export import export_concepts, export_hierarchy, export_tags
from kg.api.importing import import_files, remove_files
from kg.api.overview import run
from kg.api.query import query
from kg.api.tagging import suggest
from kg.api.themes import build_themes
from kg.graph.store import FORMAT
from kg.workspace import Workspace

EX = "http://example.org/"
PARENTS = {"soil": "", "clay": "soil", "loam": "soil", "earth": "", "silt": "earth", "tax": ""}
TERMS = ("carbon storage", "root growth", "water retention", "crop rotation", "nitrogen fixation")
FILES = {
    "words.ttl": "@prefix skos: <http://www.w3.org/2004/02/skos/core#> .\n"
    + "".join(
        f'<{EX}{name}> a skos:Concept ; skos:prefLabel "{name}"@en'
        + (f" ; skos:broader <{EX}{parent}> .\n" if parent else " .\n")
        for name, parent in PARENTS.items()
    ),
    "papers.jsonl": "".join(
        json.dumps(
            {
                "id": f"p{n}",
                "doi": f"10.5555/{n}",
                "title": f"{TERMS[n % 5].capitalize()} in {[*PARENTS][n % 6]}",
                "abstract": f"We measure {TERMS[n % 5]}. It depends on {TERMS[n // 12]}.",
                "year": 2000 + n // 6,
                "authors": [{"name": f"Author {n % 7}"}],
                "subjects": [EX + [*PARENTS][n % 6]],
            }
        )
        + "\n"
        for n in range(60)
    ),
    "a.csv": "id,title\n1,Salt marsh creeks\n2,Dune grasses\n",
    "b.csv": "id,title,references\n1,Harbour dredging,2\n2,Tidal barrages,\n",
    "c.csv": "title,year,authors,affiliations\nKelp [Algas de los mares],2001,Rook A,Univ Sandby\n"
    "Wrack,2002,Rook A,University of Sandby\n",
    "list.csv": "title,year,abstract\nBlanket bog,2001,We drain it.\n",
    "d.csv": "id,doi,title,year,authors,affiliations,venue\n"
    "d1,10.5555/d,Eelgrass,2003,Ann Tidewell,Sandby Academy,Sea Notes\n"
    "d2,,Eelgrass meadows,2002,Ann Tidewell,Loamton College,The Sea Notes\n"
    "d3,,Oyster reefs,2004,Bo Wrenfield,Loamton College,Shore Letters\n",
    "e.csv": "id,doi,title,year\ne1,10.5555/d,Eelgrass,2003\n",
    "gone.csv": "id,title,year,authors\ng1,Mudflat birds,2005,Cy Larkspur\n",
}
# The papers of each theme, author, institution and venue, and the finished ones.
MEMBERS = """MATCH (n)-[:IN_THEME|WROTE|WRITTEN_AT|PUBLISHED_IN]-(p:Paper)
    WITH n, p ORDER BY p.id WITH labels(n)[0] AS kind, n.name AS name, collect(p.id) AS papers
    RETURN kind, name, papers ORDER BY kind, papers
    UNION ALL MATCH (p:Paper {reviewed: true})
    RETURN 'finished' AS kind, p.id AS name, p.tags AS papers"""


def correct_the_rest(workspace, folder):
    correct(workspace, "finish", paper="2")
    correct(workspace, "accept", "silt", paper="g1")
    correct(workspace, "split", "e1", kind="paper")
    correct(workspace, "merge", "d2", value="d1", kind="paper")
    correct(workspace, "split", "Author 1", paper="p1; p8", kind="author")
    correct(workspace, "merge", "Author 2", value="Author 3", kind="author")
    correct(workspace, "rename", "Author 3", value="Author, Third", kind="author")
    correct(workspace, "split", "Univ Sandby", kind="institution")
    correct(workspace, "merge", "Loamton College", value="Sandby Academy", kind="institution")
    correct(workspace, "rename", "Sandby Academy", value="The Academy", kind="institution")
    correct(workspace, "merge", "Shore Letters", value="Sea Notes", kind="venue")
    correct(workspace, "rename", "Sea Notes", value="Sea and Shore", kind="venue")
    remove_files(workspace, [folder / "gone.csv"])
    build_themes(workspace, count=5)
    run(workspace)
    correct(workspace, "merge", "theme:1", value="theme:3", kind="theme")
    correct(workspace, "rename", "theme:3", value="Roots", kind="theme")


if __name__ == "__main__":
    folder, target = Path(sys.argv[1]), Path(__file__).with_name(f"format-{FORMAT}")
    folder.mkdir()
    for name, text in FILES.items():
        (folder / name).write_text(text)
    with Workspace(folder / "workspace") as workspace:
        import_files(workspace, [folder / name for name in FILES])
        discover(workspace, terms=True)
        run(workspace)
        correct(workspace, "merge", "earth", value="soil")
        correct(workspace, "reject", "tax")
        correct(workspace, "rename", "loam", value="loamy soil")
        correct(workspace, "reject", "term:crop rotation")
        correct(workspace, "accept", "term:peat")
        correct(workspace, "accept", "term:root growth", parent="soil", value="topic")
        correct(workspace, "accept", "clay", paper="2")
        correct(workspace, "reject", "clay", paper="doi:10.5555/1")
        correct_the_rest(workspace, folder)
        answers = {
            "corrections": list_corrections(workspace),
            "concepts": export_concepts(workspace),
            "tags": export_tags(workspace),
            "hierarchy": export_hierarchy(workspace),
            "members": query(workspace, MEMBERS),
            "suggestions": suggest(workspace, "Water retention in clay")[["concept", "score"]],
            "similar": similar(workspace, "clay", limit=3)[["name"]],
        }
        rows = {
            name: json.loads(frame.to_json(orient="records")) for name, frame in answers.items()
        }
        target.with_suffix(".json").write_text(json.dumps(rows) + "\n")
        backup(workspace, target.with_suffix(".zip"))
