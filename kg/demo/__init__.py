"""Writes the demo's corpus. The topics are real; every paper, author and venue is invented."""

import csv
import json
import math
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

PAPERS = 600
YEARS = range(2005, 2025)
THESAURUS = "https://example.org/demo/"
TITLES = (
    "{Topic}: evidence on {a} and {c}",
    "The role of {a} in {topic}",
    "{Topic} and {other}: a study of {a}",
    "Measuring {a} and {b} in {topic}",
    "Rethinking {topic} through {a} and {c}",
    "What {a} can tell us about {topic}",
)
SETTINGS = ("", " at three sites", " over a decade", ", revisited", " in practice", " at scale")
OPENINGS = (
    "{Topic} is an open problem in {field}.",
    "Work on {parent} has paid little attention to {topic}.",
    "We study {topic}, a subject of growing interest in {field}.",
    "Progress in {parent} depends on understanding {topic}.",
)
FINDINGS = (
    "We compare {a} with {b} across {n} cases.",
    "Our results link {a} to {b} and to {c}.",
    "Records of {a} over {n} years show a marked change in {b}.",
    "We find that {a} matters more than {c}.",
)
CLOSINGS = (
    "The findings also bear on {other}.",
    "We discuss what this means for {other} and for {parent}.",
    "{Topic} should be studied together with {other}.",
)
SURNAMES = ("Alder", "Birch", "Cedar", "Elm", "Fir", "Hazel", "Larch", "Maple", "Oak", "Rowan")


@dataclass(frozen=True)
class Topic:
    """`role`: a `field`, a `heading` of the thesaurus, only a `page`, or a `place`."""

    title: str
    parent: str
    role: str
    peak: str
    synonyms: str
    words: str
    text: str

    @property
    def uri(self) -> str:
        return THESAURUS + self.title.lower().replace(" ", "-")

    @property
    def phrase(self) -> str:
        return self.title[0].lower() + self.title[1:]

    def popularity(self, year: int) -> float:
        return 3 * math.exp(-(((year - int(self.peak)) / 3.5) ** 2)) if self.peak else 0.8


def write_demo(folder: Path) -> None:
    with Path(__file__).with_name("topics.tsv").open(encoding="utf-8", newline="") as file:
        topics = {row["title"]: Topic(**row) for row in csv.DictReader(file, delimiter="\t")}
    papers = list(_papers(topics))
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "invented-records.mrc").write_bytes(b"".join(map(_marc, papers[-3:])))
    for name, lines in (
        ("invented-thesaurus.ttl", _thesaurus(topics)),
        ("invented-pages.jsonl", map(json.dumps, _pages(topics))),
        ("invented-papers.jsonl", map(json.dumps, papers)),
    ):
        (folder / name).write_text("\n".join(lines) + "\n", encoding="utf-8")


def _marc(paper: dict[str, Any]) -> bytes:
    """Return a paper as a library's MARC record, which the import takes for its duplicate."""
    from pymarc import Field, Indicators, Record, Subfield

    record = Record(force_utf8=True, leader="00000nab a2200000   4500")
    for tag, code, text in (
        ("245", "a", paper["title"]),
        ("264", "c", str(paper["year"])),
        ("520", "a", paper["abstract"]),
        *(("700", "a", author["name"]) for author in paper["authors"]),
    ):
        record.add_field(Field(tag, Indicators(" ", " "), [Subfield(code, text)]))
    return record.as_marc()


def _lineage(topic: Topic, topics: dict[str, Topic]) -> list[Topic]:
    return [topic, *_lineage(topics[topic.parent], topics)] if topic.parent else [topic]


def _field(topic: Topic, topics: dict[str, Topic]) -> Topic:
    return next(above for above in _lineage(topic, topics) if above.role == "field")


def _thesaurus(topics: dict[str, Topic]) -> Iterable[str]:
    yield "@prefix skos: <http://www.w3.org/2004/02/skos/core#> ."
    for topic in topics.values():
        if topic.role == "heading":
            yield f'<{topic.uri}> a skos:Concept ; skos:prefLabel "{topic.title}"@en .'
            if topic.synonyms:
                yield f'<{topic.uri}> skos:altLabel "{topic.synonyms}"@en .'
            if topics[topic.parent].role == "heading":
                yield f"<{topic.uri}> skos:broader <{topics[topic.parent].uri}> ."


def _pages(topics: dict[str, Topic]) -> Iterable[dict[str, Any]]:
    for topic in topics.values():
        field = _field(topic, topics)
        links = [above.title for above in _lineage(topic, topics)[1:]]
        for other in topics.values():
            if topic.role == "place":
                related = other.role == "place"
            else:
                related = other.role != "place" and (
                    other.parent == topic.title or _field(other, topics) is field
                )
            if related:
                links.append(other.title)
        types = ["Places"] if topic.role == "place" else [field.title]
        yield {"title": topic.title, "text": topic.text, "types": types, "links": links}


def _papers(topics: dict[str, Topic]) -> Iterable[dict[str, Any]]:
    random = Random(0)
    subjects = [topic for topic in topics.values() if topic.role in ("heading", "page")]
    fields = list(dict.fromkeys(_field(topic, topics) for topic in subjects))
    earlier: dict[str, list[str]] = {}
    for number in range(PAPERS):
        year = YEARS[number * len(YEARS) // PAPERS]
        [topic] = random.choices(subjects, [subject.popularity(year) for subject in subjects])
        field = _field(topic, topics)
        # Machine learning spreads into the other fields in the later years.
        near = "Machine learning" if year > 2017 and random.random() < 0.25 else field.title
        others = [t for t in subjects if t is not topic and _field(t, topics).title == near]
        [other] = random.choices(others, [subject.popularity(year) for subject in others])
        citable = earlier.setdefault(topic.title, []) + earlier.get(topic.parent, [])
        initial = chr(ord("A") + fields.index(field))
        paper = {
            "id": f"demo-{number + 1}",
            **_text(random, topic, topics[topic.parent], field, other),
            "year": year,
            "venue": {"name": f"Invented Journal of {field.title.title()}", "kind": "journal"},
            "authors": [{"name": f"{initial}. {name}"} for name in random.sample(SURNAMES, 2)],
            "references": random.sample(citable, min(3, len(citable))),
        }
        # The last two years wait for their indexer.
        if year <= YEARS[-3]:
            about = (*_lineage(topic, topics)[:2], other)
            paper["subjects"] = [each.uri for each in about if each.role == "heading"]
        earlier[topic.title].append(f"demo-{number + 1}")
        yield paper


def _text(
    random: Random, topic: Topic, parent: Topic, field: Topic, other: Topic
) -> dict[str, str]:
    def fill(templates: tuple[str, ...]) -> str:
        a, b = random.sample(topic.words.split("|"), 2)
        return random.choice(templates).format(
            Topic=topic.title,
            topic=topic.phrase,
            parent=parent.phrase,
            field=field.phrase,
            other=other.phrase,
            a=a,
            b=b,
            c=random.choice(parent.words.split("|")),
            n=random.randint(5, 40),
        )

    sentences = map(fill, (OPENINGS, FINDINGS, FINDINGS, CLOSINGS))
    return {"title": fill(TITLES) + random.choice(SETTINGS), "abstract": " ".join(sentences)}
