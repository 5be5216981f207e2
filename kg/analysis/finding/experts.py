"""Ranks authors for a submission by their papers that are most like it."""

from collections import Counter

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
from kg.support.sparse import only_columns, row_of
from kg.text.institutions import institution_key
from kg.text.paper_vectors import paper_text
from kg.text.tokens import normalise, tokenize

PAPERS = 3  # that speak for an author
RECENT_YEARS = 5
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
    last_years = wrote.multiply(index.years).max(axis=1).toarray().ravel().astype(int)
    if view.only:
        wrote = only_columns(wrote, np.flatnonzero(view.keep("passing", lambda: passing(view))))
    order = np.lexsort((-likeness[wrote.indices], row_of(wrote)))
    best = order[np.arange(wrote.nnz) - wrote.indptr[row_of(wrote)] < PAPERS]
    # An author of fewer papers has average ones for the rest.
    gains = likeness[wrote.indices[best]] - likeness.mean()
    scores = likeness.mean() + np.bincount(row_of(wrote)[best], gains, len(index.authors)) / PAPERS
    is_author = _wrote_it(view, index, submission, int(likeness.argmax()))
    is_eligible = (last_years >= (since or 0)) & (np.diff(wrote.indptr) > 0) & ~is_author
    if not conflicts:
        is_eligible &= ~_in_conflict(view, index, submission, is_author)
    ranked = np.flatnonzero(is_eligible)[np.argsort(-scores[is_eligible], kind="stable")][:limit]
    papers = [wrote.indices[order[wrote.indptr[a] : wrote.indptr[a + 1]]][:PAPERS] for a in ranked]
    titles = view.graph.read(
        "analysis/titles", ids=[index.ids[row] for own in papers for row in own]
    )
    links = {
        r["id"]: Link(id=r["id"], name=r["title"], detail=str(r["year"] or "")) for r in titles
    }
    people = view.graph.read("analysis/people", ids=[index.authors[author] for author in ranked])
    return [
        Expert(
            **person,
            score=round(float(scores[author]), 4),
            last_year=last_years[author] or None,
            papers=[links[index.ids[row]] for row in own],
        )
        for author, person, own in zip(ranked, people, papers, strict=True)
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


def _people(view: GraphView, index: PaperIndex) -> list[Row]:
    return view.keep("people", lambda: view.graph.read("analysis/people", ids=index.authors))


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
    return is_author | [
        not ids.isdisjoint((person["author"], person["orcid"], *person["aliases"]))
        or any(can_be_one(name, read_name(person["name"])) for name in names)
        for person in _people(view, index)
    ]


def _in_conflict(view: GraphView, index: PaperIndex, submission: Paper, is_author: Array) -> Array:
    """Mark the recent co-authors and the colleagues of the submission's authors."""
    people = _people(view, index)
    first_year = (submission.year or index.years.max()) - RECENT_YEARS
    is_recent = (index.years >= first_year) | (index.years == 0)
    wrote = index.authors_by_papers
    is_coauthor = wrote @ ((is_author.astype(np.float32) @ wrote) * is_recent) > 0
    places = [place.name for place in institutions_of(submission)]
    places += [person["institution"] for person, own in zip(people, is_author, strict=True) if own]
    employers = set(map(institution_key, filter(None, places)))
    is_colleague = [not employers.isdisjoint(map(institution_key, p["spellings"])) for p in people]
    return is_coauthor | np.array(is_colleague)
