"""Ranks authors for a submission by their papers that are most like it."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from itertools import islice

import numpy as np

from kg.analysis.finding.ranking import LONGEST_TEXT, index_of, passing, word_scores
from kg.analysis.models import Expert, Link
from kg.analysis.view import GraphView
from kg.errors import NothingToDoError
from kg.graph.connection import Row
from kg.importers.records import Paper
from kg.ingest.entities.mentions import can_be_one, read_name
from kg.ingest.paper_rows import institutions_of
from kg.stages.index.files import PaperIndex
from kg.support.arrays import Array
from kg.support.sparse import Matrix, only_columns, row_of
from kg.text.institutions import institution_key
from kg.text.paper_vectors import paper_text
from kg.text.tokens import normalise, tokenize

PAPERS = 3  # that speak for an author
RECENT_YEARS = 5
_PEOPLE_AT_ONCE = 50
_TELLING_WORDS = 4  # a shorter title may be that of several papers


def experts(
    view: GraphView, submission: Paper, limit: int, conflicts: bool = True, since: int | None = None
) -> list[Expert]:
    """Rank the authors of the view's papers, but never the submission's own.

    Without `conflicts`, their recent co-authors and their colleagues are left out too.
    With `since`, so is whoever has no paper from that year on.
    """
    index = index_of(view)
    if not index.authors:
        raise NothingToDoError("The papers name no authors.")
    likeness, wrote = _likeness(index, submission), index.authors_by_papers
    last_years = view.whole.keep("last years", lambda: _last_years(index))
    if view.only:
        wrote = only_columns(wrote, np.flatnonzero(view.keep("passing", lambda: passing(view))))
    order, author_of = _best_first(wrote, likeness), row_of(wrote)
    is_best = np.arange(wrote.nnz) - wrote.indptr[author_of] < PAPERS
    # An author of fewer papers has average ones for the rest.
    gains = likeness[order[is_best]] - likeness.mean()
    scores = likeness.mean() + np.bincount(author_of[is_best], gains, len(index.authors)) / PAPERS
    is_author = _wrote_it(view, index, submission, int(likeness.argmax()))
    is_eligible = (last_years >= (since or 0)) & (np.diff(wrote.indptr) > 0) & ~is_author
    employers = set()
    if not conflicts:
        is_eligible &= ~_are_coauthors(index, submission, is_author)
        places = [place.name for place in institutions_of(submission)]
        places += [own["institution"] for _, own in _people(view, np.flatnonzero(is_author))]
        employers = set(map(institution_key, filter(None, places)))
    ranked = np.flatnonzero(is_eligible)[np.argsort(-scores[is_eligible], kind="stable")]
    outsiders = (
        (author, person)
        for author, person in _people(view, ranked)
        if employers.isdisjoint(map(institution_key, person["spellings"]))
    )
    people = dict(islice(outsiders, limit))
    papers = [order[wrote.indptr[a] : wrote.indptr[a + 1]][:PAPERS] for a in people]
    titles = view.graph.read(
        "analysis/titles", ids=[index.ids[row] for own in papers for row in own]
    )
    links = {
        r["id"]: Link(id=r["id"], name=r["title"], detail=str(r["year"] or "")) for r in titles
    }
    return [
        Expert(
            **person,
            score=round(float(scores[author]), 4),
            last_year=last_years[author] or None,
            papers=[links[index.ids[row]] for row in own],
        )
        for (author, person), own in zip(people.items(), papers, strict=True)
    ]


def _likeness(index: PaperIndex, paper: Paper) -> Array:
    """Return the mean of the cosines by meaning and by words."""
    title, abstract = paper.title[:LONGEST_TEXT], paper.abstract[:LONGEST_TEXT]
    counts = Counter(tokenize(" ".join([title, title, abstract, *paper.keywords])))
    papers_with = np.diff(index.words_by_papers.indptr)
    words = {
        word: (1 + np.log(count)) * np.log(len(index.ids) / papers_with[index.vocabulary[word]])
        for word, count in counts.items()
        if word in index.vocabulary
    }
    by_words = (
        word_scores(index, words)
        / index.lengths
        / max(float(np.linalg.norm([*words.values()])), 1e-9)
    )
    return (index.cosines(index.encoder.encode([paper_text(title, abstract)])[0]) + by_words) / 2


def _last_years(index: PaperIndex) -> Array:
    return index.authors_by_papers.multiply(index.years).max(axis=1).toarray().ravel().astype(int)


def _best_first(wrote: Matrix, likeness: Array) -> Array:
    """Return `wrote.indices`, with each author's papers in the order of their likeness."""
    by_likeness, size = np.argsort(-likeness, kind="stable"), len(likeness)
    keys = row_of(wrote).astype(np.int64) * size + np.argsort(by_likeness)[wrote.indices]
    return by_likeness[np.sort(keys) % size]


def _people(view: GraphView, authors: Array) -> Iterator[tuple[int, Row]]:
    """Yield these authors of the index with their details, which are read only when needed."""
    for start in range(0, len(authors), _PEOPLE_AT_ONCE):
        own = authors[start : start + _PEOPLE_AT_ONCE].tolist()
        ids = [index_of(view).authors[author] for author in own]
        yield from zip(own, view.graph.read("analysis/people", ids=ids), strict=True)


def _wrote_it(view: GraphView, index: PaperIndex, submission: Paper, nearest: int) -> Array:
    """Mark those whom the submission names, and the authors of its copy in the corpus.

    A name that may be an author's counts as theirs: to leave one too many out does less harm.
    """
    [copy] = view.graph.read("analysis/titles", ids=[index.ids[nearest]])
    title = normalise(copy["title"] or "")
    is_copy = len(title.split()) >= _TELLING_WORDS and title == normalise(submission.title)
    is_author = (index.authors_by_papers[:, [nearest]].toarray().ravel() > 0) & is_copy
    if not submission.authors:
        return is_author
    ids = {id for each in submission.authors for id in (each.id, each.name, each.orcid) if id}
    names = [read_name(each.name) for each in submission.authors]
    words = [max(name.family.split(" "), key=len) for name in names]
    for row in view.graph.stream("analysis/namesakes", ids=list(ids), words=words):
        if row["has_id"] or any(can_be_one(name, read_name(row["name"])) for name in names):
            is_author[bisect_left(index.authors, row["id"])] = True
    return is_author


def _are_coauthors(index: PaperIndex, submission: Paper, is_author: Array) -> Array:
    """Mark the recent co-authors of the submission's authors."""
    first_year = (submission.year or index.years.max()) - RECENT_YEARS
    is_recent = (index.years >= first_year) | (index.years == 0)
    wrote = index.authors_by_papers
    return wrote @ ((is_author.astype(np.float32) @ wrote) * is_recent) > 0
