"""A graph small enough to work out every answer by hand."""

import json

from kg.api.importing import import_files
from kg.graph.stage_states import STAGES, read_states

EX = "https://example.org/t/"
# It ends a tag, a Cypher string and a BibTeX field, and starts a formula and a colour.
AWKWARD = "=1+1 </a><img src=x onerror=\"document.title='run'\"> {{7*7}} } \\u0022 & [red]\x1b[31m"
THESAURUS = """@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix t: <https://example.org/t/> .
t:economy a skos:Concept ; skos:prefLabel "Economy"@en .
t:tax a skos:Concept ; skos:prefLabel "Tax"@en ; skos:altLabel "Levy"@en ; skos:broader t:economy .
t:carbon a skos:Concept ; skos:prefLabel "Carbon tax"@en ; skos:broader t:tax .
t:climate a skos:Concept ; skos:prefLabel "Climate"@en .
t:nino a skos:Concept ; skos:prefLabel "El Niño"@en .
"""
ADA = {
    "id": "ada",
    "name": "Ash, Ada",
    "institutions": [{"name": "Kiel University", "country": "DE"}],
}
BO = {"id": "bo", "name": "Bö B.C.", "institutions": [{"name": "Oslo College", "country": "NO"}]}
FISCAL = {"id": "fiscal", "name": "Fiscal Letters", "kind": "journal"}
WEATHER = {"id": "weather", "name": "Weather Meeting", "kind": "conference"}


def _paper(id, title, year, authors, venue, subjects, **more):
    subjects = [EX + subject for subject in subjects]
    return dict(
        id=id, title=title, year=year, authors=authors, venue=venue, subjects=subjects, **more
    )


PAPERS = [
    _paper("p1", "Tax and growth", 1990, [ADA], FISCAL, ["tax"], doi="10.1000/p1", type="review"),
    _paper("p2", "Who pays?", 1995, [ADA, BO], FISCAL, ["tax"], references=["p1"]),
    _paper(
        "p3",
        "A carbon tax",
        2000,
        [BO],
        WEATHER,
        ["carbon", "climate"],
        references=["p1", "p2"],
        keywords=["Sea ice"],
    ),
    _paper(
        "p4", "Warm seas", 2000, [BO], WEATHER, ["climate"], doi="10.1000/p4", keywords=["sea Ice"]
    ),
    _paper(
        "p5",
        AWKWARD,
        2000,
        [{"id": "odd", "name": AWKWARD}],
        {"id": "odd", "name": AWKWARD},
        ["tax"],
        abstract=AWKWARD,
    ),
]
PAGES = [
    {"title": "Tax", "text": "A tax is a charge.", "links": ["Tariff", "Climate"]},
    {"title": "Climate", "text": "Weather over time.", "links": ["Tax", "Tariff"]},
    {"title": "Tariff", "text": "A tax on imports.", "links": ["Tax"]},
    {"title": "Oak", "text": "A tree.", "links": []},
]
_COMPUTED = """
CREATE (odd:Concept {id: 'term:odd', name: $awkward, synonyms: [$awkward], definition: $awkward,
                     evidence: [$awkward], scheme: 'corpus', source: 'corpus'})
WITH odd
MATCH (tax {id: $ex + 'tax'}), (climate {id: $ex + 'climate'}), (nino {id: $ex + 'nino'}),
      (carbon {id: $ex + 'carbon'}), (page:Page {title: 'Tax'}),
      (p1:Paper {id: 'p1'}), (p4:Paper {id: 'p4'}), (p5:Paper {id: 'p5'})
CREATE (theme:Theme {id: 'theme:1', name: $awkward, _own_name: $awkward, _telling: ['term:odd']}),
       (p1)-[:IN_THEME {score: 1.0}]->(theme), (p5)-[:IN_THEME {score: 0.5}]->(theme),
       (carbon)-[:IN_THEME]->(theme), (tax)-[:DESCRIBED_BY]->(page),
       (nino)-[:CHILD_OF {kind: 'topic', score: 0.5, evidence: []}]->(climate),
       (odd)-[:CHILD_OF {kind: 'broader', score: 0.9, evidence: ['name: ' + $awkward]}]->(tax),
       (p1)-[:TAGGED {score: 0.7}]->(tax), (p4)-[:TAGGED {score: 0.9}]->(nino),
       (p4)-[:TAGGED {score: 0.8}]->(climate), (p4)-[:TAGGED {score: 0.4}]->(carbon),
       (p4)-[:TAGGED {score: 0.3}]->(odd), (p5)-[:TAGGED {score: 0.6}]->(odd)
SET tax.embedding = [1.0, 0.0], carbon.embedding = [0.8, 0.6], climate.embedding = [0.0, 1.0],
    nino.embedding = [-0.6, 0.8], odd.embedding = [-1.0, 0.0]
"""


def import_small(workspace, folder):
    (folder / "thesaurus.ttl").write_text(THESAURUS, encoding="utf-8")
    for name, records in (("papers.jsonl", PAPERS), ("pages.jsonl", PAGES)):
        (folder / name).write_text("\n".join(map(json.dumps, records)), encoding="utf-8")
    import_files(workspace, [folder])


def drop_index_unless_sized(graph, dimensions):
    """A change of the schema costs Neo4j all its plans, so an index that fits is left there."""
    for name, options in graph.driver.execute_query("SHOW VECTOR INDEXES YIELD name, options")[0]:
        if name == "concept_vector" and options["indexConfig"]["vector.dimensions"] != dimensions:
            graph.driver.execute_query("DROP INDEX concept_vector")


def index_the_vectors(graph):
    drop_index_unless_sized(graph, 2)
    graph.define("embedding/index", dimensions=2)
    graph.driver.execute_query("CALL db.awaitIndexes()")


def add_stages(workspace):
    """Writes what the stages would, with values that are easy to reckon with, but no models."""
    graph = workspace.graph
    graph.driver.execute_query(_COMPUTED, awkward=AWKWARD, ex=EX)
    for name in STAGES:
        graph.write("store/begin_stage", name=name, options="{}", is_update=False)
        record = {"inputs": read_states(graph)[name].inputs, "revision": "1", "model": "none"}
        graph.write("store/finish_stage", name=name, record=record)
