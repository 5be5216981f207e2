"""Seeded corpora with the skew of real ones: Zipf words and concepts, hub authors and citations."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from wordfreq import top_n_list

CONCEPTS = 5_688
FIELDS = 100
SCHEME = "https://example.org/concept/"
WORDS = [word for word in top_n_list("en", 52_000) if word.isascii() and word.isalpha()]
CHUNK = 20_000


def zipf(random: np.random.Generator, size: int, shape: Any, shift: int = 2) -> NDArray[np.int64]:
    """Ranks below `size`, each about as likely as 1 / (rank + shift)."""
    ranks = shift * ((size + shift) / shift) ** random.random(shape) - shift
    return np.minimum(ranks.astype(np.int64), size - 1)


def concept_names() -> list[str]:
    """A third are single words; the others add a word to one of those, as narrower terms do."""
    random = np.random.default_rng(0)
    words = random.choice(WORDS[2_000:30_000], CONCEPTS, replace=False).tolist()
    heads = CONCEPTS // 3 // FIELDS * FIELDS
    return [w if n < heads else f"{w} {words[n % heads]}" for n, w in enumerate(words)]


def write_vocabulary(path: Path) -> None:
    path.write_text("".join(f"<{SCHEME}{n}>\t{name}\n" for n, name in enumerate(concept_names())))


def papers(first: int, count: int, corpus_size: int) -> Iterator[dict[str, Any]]:
    """A paper's field, concept number modulo FIELDS, sets its subjects, authors and venue."""
    random = np.random.default_rng(first)
    names = concept_names()
    own_words = np.random.default_rng(1).integers(1_000, len(WORDS), (CONCEPTS, 8))
    authors_a_field = max(2, int(0.6 * corpus_size) // FIELDS)
    for start in range(first, first + count, CHUNK):
        size = min(CHUNK, first + count - start)
        field = zipf(random, FIELDS, (size, 1), shift=10)
        subjects = (zipf(random, CONCEPTS // FIELDS + 1, (size, 7)) * FIELDS + field) % CONCEPTS
        subjects[:, 1] = zipf(random, CONCEPTS, size, shift=1)
        authors = zipf(random, authors_a_field, (size, 4), shift=100) * FIELDS + field
        columns = zip(
            range(start, start + size),
            subjects.tolist(),
            authors.tolist(),
            (zipf(random, 30, size) * FIELDS + field[:, 0]).tolist(),
            zipf(random, len(WORDS), (size, 5)).tolist(),
            own_words[subjects[:, :3], random.integers(0, 8, (size, 3))].tolist(),
            zipf(random, start + size, (size, 2), shift=50).tolist(),
            random.random((size, 4)).tolist(),
            strict=True,
        )
        for number, about, by, venue, common, topical, cited, (a, b, c, d) in columns:
            words = [WORDS[word] for word in (*common[:3], *topical, *common[3:])]
            words.insert(2, names[about[0 if d < 0.6 else 2]])
            people = [{"id": f"a{n}", "name": f"Author A{n}"} for n in by[: 1 + int(b * b * 3.5)]]
            yield {
                "id": f"p{number}",
                "title": " ".join(words).capitalize(),
                "year": min(2024, 1985 + 40 * number // corpus_size),
                "venue": {"id": f"v{venue}", "name": f"Journal {venue}"},
                "authors": [{"id": "org", "name": "Prolific Institute"}] if d < 0.01 else people,
                "subjects": [f"{SCHEME}{n}" for n in dict.fromkeys(about[: 2 + int(a * 5)])],
                "references": [f"p{n}" for n in set(cited[: int(c * c * 3)]) if n < number],
            }


def abstracts(count: int) -> Iterator[dict[str, Any]]:
    """The same papers with ten sentences each, which name their subjects, and with no labels."""
    random, names = np.random.default_rng(3), concept_names()
    for paper in papers(0, count, count):
        about = [names[int(id.removeprefix(SCHEME))] for id in paper.pop("subjects")]
        sentences = []
        for number, ranks in enumerate(zipf(random, len(WORDS), (10, 12)).tolist()):
            words = [WORDS[rank] for rank in ranks]
            words.insert(ranks[0] % 12, f"of the {about[number % len(about)]} in")
            sentences.append(" ".join(words).capitalize() + ".")
        yield paper | {"abstract": " ".join(sentences)}


def pages(count: int) -> Iterator[dict[str, Any]]:
    """Twenty links a page, most inside its cluster. A fifth of the clusters are fields of study."""
    random = np.random.default_rng(2)
    clusters = max(5, count // 300)
    for number in range(count):
        near = zipf(random, count // clusters, 15, shift=10) * clusters + number % clusters
        links = np.concatenate([near, zipf(random, count, 5, shift=20)])
        words = " ".join(WORDS[word] for word in zipf(random, len(WORDS), 12))
        yield {
            "title": page_title(number),
            "text": f"It is about {words}.",
            "links": [page_title(link) for link in links.tolist()],
        }


def page_title(number: int) -> str:
    row, column = divmod(number, 20_000)
    return f"{WORDS[1_000 + column].capitalize()} {WORDS[25_000 + row]}"


def seed_titles(count: int) -> list[str]:
    clusters = max(5, count // 300)
    return [
        page_title(n) for n in range(count) if n % clusters % 5 == 0 and n // clusters % 10 == 0
    ]


def write_lines(path: Path, records: Iterator[dict[str, Any]]) -> None:
    with path.open("w") as file:
        file.writelines(json.dumps(record) + "\n" for record in records)
