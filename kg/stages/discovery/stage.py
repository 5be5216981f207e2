"""The discovery stage: concepts from the papers' own terms, from seeds and from Wikipedia pages."""

import logging
from collections import Counter
from functools import partial
from typing import Literal

import msgspec
import numpy as np

from kg.errors import NothingToDoError
from kg.graph.connection import Graph
from kg.graph.shards import draw_ids, read_shard
from kg.graph.subgraph import read_languages
from kg.stages.discovery.calibrated import FEWEST_SEEDS, discover_calibrated
from kg.stages.discovery.features import Floats
from kg.stages.discovery.identity import Concept
from kg.stages.discovery.output import Existing, findings, read_existing, write_concepts
from kg.stages.discovery.pages import Grounds, Pages, choose_ballot, read_pages
from kg.stages.discovery.seeds import DEFAULT_SEEDS, Seed, read_seeds
from kg.stages.discovery.shen import discover_by_vote
from kg.stages.discovery.terms import Term, mine_terms
from kg.stages.runner import Job
from kg.support.progress import step
from kg.text.encoder import Encoder
from kg.text.languages import ENGLISH, main_language
from kg.text.model_files import DEFAULT_ENCODER
from kg.text.spotting import Spotter
from kg.text.words import is_generic

MAX_CHARACTERS = 50_000_000  # about 50,000 abstracts
MAX_PAPERS = 300_000
_PAPERS_AT_ONCE = 10_000

Text = tuple[str, str, list[str]]  # title, abstract, keywords

log = logging.getLogger(__name__)


class Options(msgspec.Struct, omit_defaults=True):
    """The options of `kg discover`."""

    seeds: tuple[Seed, ...] | None = None  # None: kg's own list
    method: Literal["calibrated", "shen"] = "calibrated"
    votes: int = 40  # Shen et al.'s K
    terms: bool | None = None  # None: mine them when nothing else supplies concepts
    max_terms: int | None = None
    encoder: str = DEFAULT_ENCODER


def run(job: Job, options: Options) -> str:
    existing, pages = read_existing(job.graph), read_pages(job.graph)
    seeds = options.seeds or [
        seed for seed in read_seeds(DEFAULT_SEEDS) if pages.find(seed.title) is not None
    ]
    seed_pages = {page for seed in seeds if (page := pages.find(seed.title)) is not None}
    # Terms that are in use stay when Wikipedia arrives.
    unsupplied = not existing.has_vocabulary and (bool(existing.terms) or not seed_pages)
    mining = unsupplied if options.terms is None else options.terms
    if existing.terms and existing.has_vocabulary and options.terms is None:
        log.warning(
            "The imported vocabulary replaces the %s concepts mined from the papers, such as %s. "
            "To have them beside it, run `kg discover --terms`, then `kg run`.",
            f"{len(existing.terms):,}",
            ", ".join(existing.terms[:3]),
        )
    if not (mining or seeds or len(pages)):
        raise NothingToDoError(
            "The vocabulary supplies the concepts; `kg discover --terms` adds the papers' own."
            if existing.has_vocabulary
            else "Term mining is off, and there are no Wikipedia pages."
        )

    papers, left_out = sample_papers(job.graph) if mining or seed_pages else ([], 0)
    terms = mine(papers, options.max_terms) if mining else []
    if not (terms or seeds or len(pages)):
        if left_out > len(papers):
            raise NothingToDoError(
                f"kg mines terms in English only, and {left_out:,} papers are in other languages. "
                "Import a vocabulary to tag them with."
            )
        raise NothingToDoError(
            "No term recurs in these papers. Import more papers, or a vocabulary."
            if papers
            else "Import papers or Wikipedia pages to discover concepts in."
        )
    for term in terms:
        existing.register.add_term(term)
    existing.register.link_pages(pages)
    existing.register.add_seeds(seeds, pages)
    if len(pages):
        if options.seeds and (missing := [s.title for s in seeds if pages.find(s.title) is None]):
            log.warning("Seeds with no page: %d, such as %s.", len(missing), ", ".join(missing[:3]))
        for page, grounds in _search(job, options, existing, pages, seed_pages, papers).items():
            existing.register.add_page(pages, page, grounds, "wikipedia")

    concepts = findings(existing)
    with job.writing() as graph:
        write_concepts(graph, concepts, pages.titles, existing.replaceable)
    passed_over = f" No terms were mined in {left_out:,} papers that are not in English."
    return _summary(concepts) + passed_over * bool(mining and left_out)


def clear(graph: Graph) -> None:
    write_concepts(graph, [], [], read_existing(graph).replaceable)


def sample_papers(graph: Graph) -> tuple[list[Text], int]:
    """Return the English papers, and the number of the others.

    Past the limits they are drawn by id, so that new papers change little.
    """
    counts = read_languages(graph)
    wanted = {ENGLISH, ""} if main_language(counts) == ENGLISH else {ENGLISH}
    left_out = sum(papers for code, papers in counts.items() if code not in wanted)
    ids, texts, size = draw_ids(graph, MAX_PAPERS), list[Text](), 0
    for start in range(0, len(ids), _PAPERS_AT_ONCE):
        papers = read_shard(graph, ids[start : start + _PAPERS_AT_ONCE]).papers
        for place in (place for place, code in enumerate(papers.languages) if code in wanted):
            title, abstract = papers.titles[place], papers.abstracts[place]
            if (size := size + len(title) + len(abstract)) > MAX_CHARACTERS:
                return texts, left_out
            texts.append((title, abstract, papers.keywords[place]))
    return texts, left_out


def mine(papers: list[Text], limit: int | None = None) -> list[Term]:
    if not papers:
        return []
    with step("Mining terms"):
        titles, abstracts, keywords = zip(*papers, strict=True)
        return mine_terms(titles, abstracts, keywords, limit)


def _search(
    job: Job,
    options: Options,
    existing: Existing,
    pages: Pages,
    seeds: set[int],
    papers: list[Text],
) -> dict[int, Grounds]:
    barred = existing.register.pages_of(existing.corrections.rejected_concepts, pages)
    accepted = existing.register.pages_of(existing.corrections.accepted_concepts, pages)
    seeds, ballot = (seeds | accepted) - barred, choose_ballot(job.graph, pages, job.scheduler)
    if options.method == "shen":
        found = discover_by_vote(pages, seeds, barred, ballot, options.votes)
    else:
        if len(seeds) < FEWEST_SEEDS:
            log.warning(
                "Finding concepts among the pages takes %d seeds that have a page, and there are "
                "%d. Name some with `kg discover --seeds FILE`.",
                FEWEST_SEEDS,
                len(seeds),
            )
        encode = Encoder(options.encoder, job.cache_dir).encode
        mentions = partial(_count_mentions, pages, papers)
        concepts = existing.register.concepts.values()
        disciplines = {c.page for c in concepts if c.page is not None and c.seed_level is not None}
        found = discover_calibrated(pages, seeds, disciplines, barred, ballot, encode, mentions)
    return found | {page: Grounds(1, []) for page in sorted(accepted)}


def _count_mentions(pages: Pages, papers: list[Text], chosen: list[int]) -> Floats:
    """Count the papers that name each page, but not by a doubtful name such as "Time"."""
    spotter = Spotter(
        [
            label
            for label in (pages.titles[page], *pages.synonyms[page])
            if not (is_generic(label) or label.endswith(")"))
        ]
        for page in chosen
    )
    texts = (". ".join([title, abstract, *keywords]) for title, abstract, keywords in papers)
    return np.asarray((spotter.count(texts, nested=True) > 0).sum(axis=0), dtype=float)


def _summary(concepts: list[Concept]) -> str:
    counts = Counter(concept.source for concept in concepts)
    origins = {
        "seed": "seeds",
        "wikipedia": "more from Wikipedia",
        "keyword": "author keywords",
        "corpus": "terms from titles and abstracts",
    }
    parts = [f"{counts[source]:,} {origin}" for source, origin in origins.items() if counts[source]]
    summary = f"{len(concepts) - counts['vocabulary']:,} concepts"
    summary += f": {', '.join(parts)}." if parts else "."
    if counts["vocabulary"]:
        summary += f" {counts['vocabulary']:,} imported concepts gained a page or a seed's place."
    return summary
