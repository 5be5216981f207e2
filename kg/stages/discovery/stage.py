"""The discovery stage: concepts from the papers' own terms, from seeds and from Wikipedia pages."""

import logging
import re
from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Literal

import msgspec
import numpy as np

from kg.errors import NothingToDoError
from kg.graph.connection import Graph
from kg.graph.shards import draw_ids, read_shard
from kg.graph.subgraph import read_languages
from kg.stages.discovery.calibrated import FEWEST_SEEDS, discover_calibrated
from kg.stages.discovery.features import Floats
from kg.stages.discovery.identity import Concept, Register
from kg.stages.discovery.linking import Linker, Text, whole_text
from kg.stages.discovery.output import Existing, findings, read_existing, write_concepts
from kg.stages.discovery.pages import Ballot, Grounds, Pages, choose_ballot, read_pages
from kg.stages.discovery.seeds import DEFAULT_SEEDS, Seed, fields_of, read_seeds
from kg.stages.discovery.shen import discover_by_vote
from kg.stages.discovery.terms import Term, mine_terms
from kg.stages.runner import Job
from kg.support.parallel import cluster_at
from kg.support.progress import step
from kg.text.encoder import Encode, Encoder
from kg.text.languages import ENGLISH, main_language
from kg.text.model_files import DEFAULT_ENCODER
from kg.text.spotting import Spotter
from kg.text.tokens import fold
from kg.text.words import is_generic

MAX_CHARACTERS = 50_000_000  # about 50,000 abstracts
MAX_PAPERS = 300_000
_PAPERS_AT_ONCE = 10_000

log = logging.getLogger(__name__)


class Options(msgspec.Struct, omit_defaults=True):
    """The options of `kg discover`."""

    seeds: tuple[Seed, ...] | None = None  # None: kg's own list
    method: Literal["calibrated", "shen"] = "calibrated"
    votes: int = 40  # Shen et al.'s K
    terms: bool | None = None  # None: mine them unless a vocabulary supplies the concepts
    max_terms: int | None = None
    encoder: str = DEFAULT_ENCODER


def run(job: Job, options: Options) -> str:
    existing, pages = read_existing(job.graph), read_pages(job.graph)
    seeds = options.seeds or [
        seed for seed in read_seeds(DEFAULT_SEEDS) if pages.find(seed.title) is not None
    ]
    mining = not existing.has_vocabulary if options.terms is None else options.terms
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

    papers, left_out = sample_papers(job.graph) if mining or len(pages) else ([], 0)
    terms = mine(papers, job.cache_dir, options.max_terms) if mining else []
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
    encode = Encoder(cache_dir=job.cache_dir).encode  # the one that the senses were fitted with
    named = _link(existing.register, pages, papers, encode) if len(pages) else set()
    # Pages found by their likeness to the seeds would crowd out the papers' own terms.
    if terms and not (options.seeds or options.terms or options.method == "shen"):
        if len(pages):
            existing.register.add_disciplines(fields_of([t.name for t in terms], encode), pages)
        if len(pages) and existing.found_pages:
            log.warning(
                "The papers' own terms replace the %s concepts found among Wikipedia's pages. "
                "To have both, run `kg discover --terms`, then `kg run`.",
                f"{existing.found_pages:,}",
            )
    else:
        existing.register.add_seeds(seeds, pages)
        if len(pages):
            with cluster_at(job.scheduler) as cluster:
                ballot = choose_ballot(job.graph, pages, cluster)
                found = _search(job, options, existing, pages, seeds, named, papers, ballot)
            for page, grounds in found.items():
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


def mine(papers: list[Text], cache_dir: Path, limit: int | None = None) -> list[Term]:
    if not papers:
        return []
    with step("Mining terms"):
        titles, abstracts, keywords = zip(*papers, strict=True)
        return mine_terms(titles, abstracts, keywords, limit, cache_dir)


def names_to_look_up(graph: Graph, cache_dir: Path) -> list[str]:
    """Return the labels of the concepts in use, or else of the papers' terms, and their fields."""
    rows = graph.read("discovery/labels")
    names = [label for row in rows for label in row["labels"]]
    terms = [row["labels"][0] for row in rows if row["is_mined"]]
    if not terms and not read_existing(graph).has_vocabulary:
        mined = mine(sample_papers(graph)[0], cache_dir)
        names += [label for term in mined for label in (term.name, *term.synonyms)]
        terms = [term.name for term in mined]
    if not names:
        raise NothingToDoError("No concept is in use. Import papers and `kg run` first.")
    fields = fields_of(terms, Encoder(cache_dir=cache_dir).encode) if terms else []
    # Titles are in the singular, and not every plural has a redirect.
    singulars = (re.sub(r"\b[a-z]+$", lambda word: fold(word[0]), name) for name in names)
    return [*names, *singulars, *(seed.title for seed in fields)]


def _link(register: Register, pages: Pages, papers: list[Text], encode: Encode) -> set[int]:
    """Give the concepts their pages, and return all that have their names, in any sense."""
    linker = Linker([*register.concepts.values()], pages, papers, encode)
    register.link_pages(linker.links(), pages)
    return {link.page for each in linker.candidates.values() for link in each}


def _search(
    job: Job,
    options: Options,
    existing: Existing,
    pages: Pages,
    given: Sequence[Seed],
    named: set[int],
    papers: list[Text],
    ballot: Ballot,
) -> dict[int, Grounds]:
    if missing := [seed.title for seed in given if pages.find(seed.title) is None]:
        log.warning("Seeds with no page: %d, such as %s.", len(missing), ", ".join(missing[:3]))
    seeds = {page for seed in given if (page := pages.find(seed.title)) is not None}
    barred = existing.register.pages_of(existing.corrections.rejected_concepts, pages)
    accepted = existing.register.pages_of(existing.corrections.accepted_concepts, pages)
    seeds = (seeds | accepted) - barred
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
    # A page that has a concept's name is either that concept's, or a sense that nobody meant.
    found = {page: grounds for page, grounds in found.items() if page not in named}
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
    counts = spotter.count(map(whole_text, papers), nested=True)
    return np.asarray((counts > 0).sum(axis=0), dtype=float)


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
    if linked := sum(c.page is not None for c in concepts if c.scheme == "corpus"):
        summary += f" {linked:,} of the papers' terms have a Wikipedia page."
    if counts["vocabulary"]:
        summary += f" {counts['vocabulary']:,} imported concepts gained a page or a seed's place."
    return summary
