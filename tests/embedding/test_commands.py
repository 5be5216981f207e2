import json
import os
import random
import subprocess
import sys

import numpy as np
import pytest

from kg.api.importing import import_files
from kg.graph.stage_states import read_states
from kg.stages.embedding import stage
from kg.stages.runner import Job
from kg.support.arrays import unit
from tests.embedding import invented
from tests.embedding.invented import FIELDS, uri
from tests.hierarchy.graphs import add_concepts, add_papers
from tests.marks import needs_gensim

JSON = ("--format", "json")
VECTORS = "MATCH (c:Concept) WHERE c.embedding IS NOT NULL RETURN c.name AS name, c.embedding AS v"


@pytest.fixture
def library(workspace, jsonl, tmp_path):
    thesaurus = invented.thesaurus(tmp_path / "thesaurus.ttl", "Pneumonia", "Asteroid")
    import_files(workspace, [thesaurus, jsonl("papers.jsonl", *invented.papers())])
    return workspace


@pytest.fixture
def vectors(cypher):
    return lambda: {row["name"]: row["v"] for row in cypher(VECTORS)}


@pytest.fixture
def similar(cli):
    def ask(*arguments, column="name"):
        return [row[column] for row in cli("similar", "--limit", 3, *arguments, *JSON).rows]

    return ask


def test_embed_writes_indexed_vectors_and_the_same_ones_again(library, cli, cypher, vectors):
    assert "12 concepts have vectors, from 240 papers and their own names" in cli("embed").out
    first = vectors()
    assert set(first) == set(invented.CONCEPTS)
    cli("embed")
    assert vectors() == first
    cypher("CALL db.awaitIndexes()")
    query = (
        "CALL db.index.vector.queryNodes('concept_vector', 4, $v) YIELD node RETURN node.name AS n"
    )
    assert {row["n"] for row in cypher(query, v=first["Tax"])} == set(FIELDS["Economics"])

    cypher("MATCH (:Concept {name: 'Tax'})<-[s:HAS_SUBJECT]-() DELETE s")
    cypher("MATCH (p {id: 'p0002'}), (c {name: 'Asteroid'}) CREATE (p)-[:TAGGED {score: 0.5}]->(c)")
    cli("embed", "--no-names")
    assert set(vectors()) ^ set(first) == {"Tax", "Asteroid"}


def test_similar_takes_names_synonyms_sums_and_text(library, cli, similar, vectors):
    cli("embed")
    assert set(similar("FLU")) == {"Arthritis", "Asthma", "Diabetes"}
    rows = cli("similar", "Tax", "Comet", *JSON).rows
    assert list(rows[0]) == ["concept", "name", "score"]
    units = {name: np.array(v) / np.linalg.norm(v) for name, v in vectors().items()}
    total = units.pop("Tax") + units.pop("Comet")
    cosines = {name: v @ total / np.linalg.norm(total) for name, v in units.items()}
    assert {row["name"]: row["score"] for row in rows} == pytest.approx(cosines, abs=1e-3)
    assert [row["name"] for row in rows] == sorted(cosines, key=cosines.get, reverse=True)

    assert similar("why prices keep rising")[0] == "Inflation"
    assert similar("--text", "joints")[0] == "Arthritis"
    assert set(similar("Pneumonia")) < set(FIELDS["Medicine"])
    slip = cli("similar", "Inflaton")
    assert slip.code == 1
    assert "Did you mean: Inflation" in slip.err


def test_similar_finds_papers_authors_and_venues(library, cli, similar):
    cli("embed", "--no-names")
    assert all("comet" in title for title in similar("Comet", "--kind", "papers", column="title"))
    assert all(name.startswith("Astronomy") for name in similar("Comet", "--kind", "authors"))
    assert similar("Comet", "--kind", "venues")[0] == "Journal of Astronomy"
    assert set(similar("Comet", "--kind", "papers", "--years", 2003, column="year")) == {2003}
    assert similar("--text", "comet1 comet2")[0] == "Comet"
    assert "No word of 'zzz'" in cli("similar", "--text", "zzz").err


def test_years_answer_from_their_own_papers_with_no_retraining(library, cli, similar, jsonl):
    cli("embed")
    everything = cli("similar", "Tax", "--years", "1900-", "--names", *JSON).rows
    scores = [row["score"] for row in cli("similar", "Tax", *JSON).rows]
    assert [row["score"] for row in everything] == pytest.approx(scores, abs=1e-3)
    unnamed = cli("similar", "Tax", "--no-names", "--kind", "concept", *JSON).rows
    assert unnamed == cli("similar", "Tax", "--years", "1900-", *JSON).rows != everything
    assert cli("similar", "inflation1 trade2", "--text", "--no-names", "--kind", "venue").code == 0
    rng = random.Random(0)
    pairs = [["Comet", "Tax"], ["Trade", "Inflation"]] * 5
    old = [invented.paper(f"old{n}", 1995, pair, rng) for n, pair in enumerate(pairs)]
    import_files(library, [jsonl("old.jsonl", *old)])
    found = similar("Tax", "--years", "1990-1999", "--limit", 9)
    assert (found[0], len(found)) == ("Comet", 3)
    assert "passes the filters is about Asthma" in cli("similar", "Asthma", "--years", 1995).err
    assert "No paper that passes the filters" in cli("similar", "Tax", "--years", 1800).err


def test_a_kept_model_places_new_papers_and_concepts(library, cli, similar, jsonl):
    assert "no saved model" in cli("embed", "--keep-model").err
    cli("embed", "--no-names")
    weights = (library.model_dir("embed") / "weights.safetensors").read_bytes()
    new = {"id": "new", "title": "comet1 astronomy2", "subjects": [uri("Asteroid")]}
    import_files(library, [jsonl("new.jsonl", new)])
    assert "13 concepts" in cli("embed", "--keep-model").out
    assert (library.model_dir("embed") / "weights.safetensors").read_bytes() == weights
    assert similar("Asteroid")[0] == "Comet"
    assert similar("Asteroid", "--kind", "papers", column="paper")[0] == "new"
    assert "no effect" in cli("embed", "--keep-model", "--method", "lsa").err


def test_an_update_adds_new_papers_once_and_agrees_with_a_full_pass(
    library, cli, similar, jsonl, vectors
):
    cli("embed", "--no-names")
    before, rng = vectors(), random.Random(0)
    new = [invented.paper(f"new{n}", 2010, ["Comet", "Asteroid"], rng) for n in range(10)]
    new[0] |= {"authors": [{"id": "newcomer", "name": "Newcomer"}]}

    def update(*records):
        import_files(library, [jsonl(f"{len(records)}.jsonl", *records)])
        state, options = read_states(library.graph)["embed"], stage.Options(names=False)
        job = Job(
            library, library.graph, library.model_dir("embed"), state, options, is_update=True
        )
        job.finish(stage.update(job, options))
        return vectors()

    update(*new[:3])
    after = update(*new[3:])
    assert {name for name in after if after[name] != before.get(name)} == {"Comet", "Asteroid"}
    assert similar("Asteroid")[0] == "Comet"
    assert "new0" in similar("Asteroid", "--kind", "papers", "--limit", 20, column="paper")
    authors = similar("Asteroid", "--kind", "authors", "--limit", 99)
    assert (len(authors), "Newcomer" in authors) == (19, True)
    cli("embed", "--keep-model")
    assert json.loads(read_states(library.graph)["embed"].options)["keep_model"] is False
    for name, exact in vectors().items():
        assert unit(np.array(exact)) @ unit(np.array(after[name])) > 0.98


@needs_gensim
def test_deepwalk_answers_by_concept_only(library, cli, similar):
    cli("embed", "--method", "deepwalk")
    assert set(similar("Tax")) == {"Inflation", "Unemployment", "Trade"}
    assert "DeepWalk cannot place" in cli("similar", "Tax", "--years", 2001).err


def test_similar_loads_no_heavy_library(library, cli, home):
    cli("embed")
    script = """if True:
        import sys
        from kg.api.embedding import similar
        from kg.filters import PaperFilter
        from kg.workspace import Workspace
        with Workspace() as workspace:
            similar(workspace, "Tax")
            similar(workspace, "Tax", kind="papers", only=PaperFilter(2000, 2005))
        print(sorted({"torch", "sklearn", "gensim"} & set(sys.modules)))"""
    environment = os.environ | {"KG_HOME": str(home)}
    assert subprocess.check_output([sys.executable, "-c", script], env=environment).strip() == b"[]"


def test_too_little_to_embed_is_said_and_two_papers_are_enough(
    workspace, cli, jsonl, tmp_path, similar
):
    import_files(workspace, [invented.thesaurus(tmp_path / "thesaurus.ttl")])
    assert "at least two concepts" in cli("embed").err
    assert "Run `kg embed` first" in cli("similar", "Tax").err
    subjects = [["Tax", "Trade"], ["Comet"]]
    records = [{"title": f"On {s[0]}", "subjects": list(map(uri, s))} for s in subjects]
    import_files(workspace, [jsonl("two.jsonl", *records)])
    cli("embed")
    assert similar("Tax") == ["Trade", "Comet"]
    assert "needs a thesaurus" in cli("evaluate", "embeddings").err


@needs_gensim
def test_evaluation_compares_methods_with_chance_and_draws(library, cli, tmp_path):
    cli("embed", "--no-names")
    chart = tmp_path / "map.png"
    rows = cli("evaluate", "embeddings", "--compare", "--runs", 2, "--chart", chart, *JSON).rows
    accuracy = {row["model"]: row["svm_accuracy"] for row in rows if row["norm"] == "unit"}
    assert len(rows) == 10
    assert accuracy.pop("random") < 0.7
    assert accuracy == {"lsa": 1, "deepwalk": 1, "gcn": 1, "gcn (saved)": 1}
    assert rows[-1]["v_measure"] == 1
    assert chart.read_bytes().startswith(b"\x89PNG")
    assert "Linear SVM (12 concepts, 3 classes)" in cli("evaluate", "embeddings").out

    cli("embed", "--no-names", "--broader")
    assert "the thesaurus cannot judge them" in cli("evaluate", "embeddings").err


def test_a_rare_name_is_not_similar_by_its_spelling_alone(workspace, cli, cypher, similar):
    pairs = [["Baclofen", "Spasticity"], ["Diclofenac", "Arthritis"], ["Tax", "Trade"]]
    add_concepts(cypher, [name for pair in pairs for name in pair])
    add_papers(cypher, pairs * 10)
    cypher("MATCH (p:Paper)-->(c) WITH p, min(c.name) AS name SET p.title = name + ' study'")
    cli("embed")
    assert similar("Baclofen") == ["Spasticity"]
