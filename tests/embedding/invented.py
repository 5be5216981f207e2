"""An invented corpus of three fields, each with four concepts that have words of their own."""

import random

import numpy as np
from scipy.sparse import csr_array

from kg.stages.embedding.corpus import Corpus
from kg.support.arrays import unit

FIELDS = {
    "Medicine": ["Arthritis", "Asthma", "Diabetes", "Influenza"],
    "Economics": ["Tax", "Inflation", "Unemployment", "Trade"],
    "Astronomy": ["Galaxy", "Comet", "Pulsar", "Nebula"],
}
CONCEPTS = [concept for concepts in FIELDS.values() for concept in concepts]
FIELD_OF = {concept: field for field, concepts in FIELDS.items() for concept in concepts}


def uri(name):
    return f"http://example.org/{name.lower()}"


def paper(id, year, concepts, rng):
    field = FIELD_OF.get(concepts[0], "Other")
    words = [f"{topic}{rng.randrange(4)}".lower() for topic in [*concepts, field] for _ in "ab"]
    return {
        "id": id,
        "title": " ".join(words),
        "year": year,
        "authors": [{"id": f"{field}-{(n := rng.randrange(6))}", "name": f"{field} author {n}"}],
        "venue": {"id": f"journal-{field}", "name": f"Journal of {field}"},
        "subjects": [uri(concept) for concept in concepts],
    }


def papers(count=240, seed=0):
    rng, fields = random.Random(seed), list(FIELDS.values())
    return [
        paper(f"p{n:04}", 2000 + n % 10, rng.sample(fields[n % 3], 2), rng) for n in range(count)
    ]


def corpus(count=240, seed=0):
    records = papers(count, seed)
    authors = sorted({record["authors"][0]["id"] for record in records})
    return Corpus(
        [record["title"] for record in records],
        [""] * count,
        matrix([[record["authors"][0]["id"] == a for a in authors] for record in records]),
        matrix([[uri(c) in record["subjects"] for c in CONCEPTS] for record in records]),
    )


def misleading_authors():
    """The nth concepts of all fields share an author, who mostly writes on a hobby."""
    topics = [*range(12)] * 10 + [12, 13, 14, 15] * 100
    titles = [f"topic{t} field{t // 4} area{t // 4}" if t < 12 else f"hobby{t}" for t in topics]
    authors, about = np.eye(4)[np.array(topics) % 4], np.eye(16)[topics]
    return Corpus(titles, [""] * len(titles), matrix(authors), matrix(about))


def thesaurus(path, *unused):
    lines = ["@prefix skos: <http://www.w3.org/2004/02/skos/core#> ."]
    for name in [*FIELDS, *CONCEPTS, *unused]:
        broader = f"; skos:broader <{uri(FIELD_OF[name])}>" if name in FIELD_OF else ""
        synonym = '; skos:altLabel "Flu"@en' if name == "Influenza" else ""
        lines.append(
            f'<{uri(name)}> a skos:Concept; skos:prefLabel "{name}"@en{broader}{synonym} .'
        )
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def matrix(rows):
    return csr_array(np.array(rows, np.float32))


def separates_fields(vectors):
    """Whether each concept's three nearest are the rest of its field."""
    nearest = np.argsort(-unit(vectors) @ unit(vectors).T, axis=1)[:, :4]
    return bool((nearest // 4 == np.arange(len(CONCEPTS))[:, None] // 4).all())
