"""Tag papers, suggest tags for new text, explain a tag, and measure the tagger."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import Literal

import msgspec
import pandas as pd

from kg.api.sources import Sources, as_paths, listed
from kg.corrections.records import read_corrections
from kg.errors import InputError, NotFoundError
from kg.graph.connection import Graph
from kg.graph.lookup import current_concepts, find_concept
from kg.graph.stage_states import read_states
from kg.importers.small_tables import read_table
from kg.stages.encoders import corpus_encoder
from kg.stages.runner import run_stage
from kg.stages.tagging import explaining, store
from kg.stages.tagging.corpus import Records
from kg.stages.tagging.exclusion import find_part
from kg.stages.tagging.explaining import Reason, Suggestion
from kg.stages.tagging.features import Text
from kg.stages.tagging.stage import Options
from kg.stages.tagging.tagger import Method, TagFilter, Tagger
from kg.support.parallel import meanwhile
from kg.support.sparse import matrix, top
from kg.text.encoder import Encoder
from kg.text.model_files import lasting_name
from kg.workspace import Workspace

_ROUNDING = 0.01

log = logging.getLogger(__name__)


def tag(
    workspace: Workspace,
    limit: int | None = None,
    threshold: float | None = None,
    scheme: str | None = None,
    method: Method = "ranked",
    encoder: str = "",
    transformer: bool = False,
    venues: str | Path | None = None,
    exclude: str | Iterable[str] = (),
) -> str:
    """Replace all tags, and return a summary. `venues` is a table of fields and their venues.

    `exclude` names branches or collections of a thesaurus whose concepts are never given.
    """
    if method == "shen" and transformer:
        raise InputError("The published method has no use for the transformer.")
    pairs = sorted(set(_concept_venues(workspace.graph, Path(venues)))) if venues else []
    options = Options(limit, threshold, scheme, method, lasting_name(encoder), transformer, pairs)
    options.exclude = sorted({find_part(workspace.graph, term) for term in listed(exclude)})
    return run_stage(workspace, "tag", options)


def suggest(
    workspace: Workspace,
    texts: str | Sequence[str | Text],
    limit: int | None = None,
    threshold: float | None = None,
    scheme: str | None = None,
    language: str | None = None,
) -> pd.DataFrame:
    """Suggest explained tags by the saved model, which stays loaded, and write nothing.

    The first line of a string is taken for its title. `paper` is the text's place, from 0.
    `language` is that of the concepts' names.
    """
    listed = [texts] if isinstance(texts, str) else texts
    parsed = [Text.pasted(text) if isinstance(text, str) else text for text in listed]
    return _suggest(
        workspace,
        Records.of_texts(parsed),
        range(len(parsed)),
        TagFilter(limit, threshold, scheme),
        language,
    )


def suggest_for_files(
    workspace: Workspace,
    paths: Sources,
    limit: int | None = None,
    threshold: float | None = None,
    scheme: str | None = None,
    language: str | None = None,
) -> pd.DataFrame:
    """Suggest tags for the records in files that kg could import, or for plain text files."""
    from kg.importers.loose import read_loose

    folder = workspace.model_dir("tag")
    load = partial(_load, folder, folder.stat().st_mtime_ns)
    with meanwhile([lambda: load().space.concept_vectors]):
        ids, papers = zip(*read_loose(as_paths(workspace, paths)), strict=True)
        top(matrix([], [], (1, 1)), 1)  # has numba set itself up while the model is unpacked
    minds_language = load().minds_language
    records = Records.of_texts([Text.of_record(paper, minds_language) for paper in papers])
    keep, titles = TagFilter(limit, threshold, scheme), [paper.title for paper in papers]
    rows = _suggest(workspace, replace(records, ids=list(ids)), range(len(ids)), keep, language)
    places = rows["paper"].tolist()
    return rows.assign(paper=[ids[row] for row in places], title=[titles[row] for row in places])


def suggest_for_paper(
    workspace: Workspace, paper: str, limit: int, scheme: str | None, language: str | None
) -> pd.DataFrame:
    """Return the best guesses for a paper in the graph, by its own record."""
    records = store.read_records(workspace.graph, [paper], {}, with_links=False)
    return _suggest(workspace, records, [paper], TagFilter(limit, 0, scheme), language)


def schemes(workspace: Workspace) -> list[str]:
    """Return the schemes that the saved model tags with."""
    return list(_saved_tagger(workspace).members)


def explain_tag(workspace: Workspace, paper_id: str, concept_id: str) -> pd.DataFrame:
    """Say why a paper has a tag, or how near it came: `evidence, detail, value, paper`."""
    with workspace.reading("tag") as graph:
        tagger = _saved_tagger(workspace)
        position = {concept: place for place, concept in enumerate(tagger.concept_ids)}
        records = store.read_records(graph, [paper_id], position, tagger.uses_links)
        if not records:
            raise NotFoundError(f"No paper has the id {paper_id!r}.")
        [stored] = graph.read("tagging/tag", paper=paper_id, concept=concept_id)
        corrections = read_corrections(graph)
    outcome = "not tagged" if stored["score"] is None else "tagged"
    if (paper_id, concept_id) in corrections.accepted_tags:
        outcome = "accepted in a correction"
    if (paper_id, concept_id) in corrections.rejected_tags:
        outcome = "rejected in a correction"
    rows = [Reason("score", outcome, stored["score"])]
    if stored["by_machine"] is not None:
        giver = "a machine, as its record says" if stored["by_machine"] else "an indexer"
        rows.insert(0, Reason("subject", f"given by {giver}"))
    if narrower := "; ".join(stored["narrower"]):
        rows.append(Reason("narrower", f"the paper counts for it through {narrower}"))
    columns = [position[id] for id in (concept_id, *stored["merged"]) if id in position]
    found = list(explaining.reasons(tagger, records, columns, stored["venue"])) if columns else []
    parts = [each.value or 0 for each in found if each.evidence in explaining.PARTS]
    if outcome == "tagged" and abs(rest := stored["score"] - sum(parts)) > _ROUNDING:
        detail = (
            "what was known when the paper was tagged; its text, links or corrections differ now"
        )
        found.append(Reason("earlier evidence", detail, rest))
    elif not columns:
        found.append(Reason("no candidate", "the concept came after the last `kg tag`"))
    elif not parts:
        found.append(Reason("no candidate", "the tagger itself found too little to score it"))
    rows += found
    frame = pd.DataFrame(rows, columns=Reason._fields)
    frame["value"] = frame["value"].astype(float).round(3) + 0.0  # which turns -0.0 into 0.0
    return frame


def evaluate_tags(
    workspace: Workspace,
    k: int = 5,
    share: float = 0.2,
    scheme: str | None = None,
    precision: float = 0.8,
    test: str | Path | None = None,
    by: Literal["language", "heading"] | None = None,
) -> pd.DataFrame:
    """Train as `kg tag` last did, but without a `share` of the indexed papers; test on those.

    With `test`, a file of records with subjects, the saved model is tested on that instead.
    """
    from kg.analysis.evaluation import tagging as evaluation
    from kg.analysis.evaluation.trials import held_out, on_file

    if not (0 < share <= 1 and k >= 1):
        raise InputError("The held-out share must be above 0 and at most 1, and k at least 1.")
    if not 0 < precision < 1:
        raise InputError("The precision must lie between 0 and 1, such as 0.9.")
    if test:
        with workspace.reading("tag") as graph:
            trials = list(on_file(graph, _saved_tagger(workspace), test, scheme, k))
    else:
        with workspace.reading(optional=("discover",)) as graph:
            options = msgspec.json.decode(read_states(graph)["tag"].options, type=Options)
            options.scheme = scheme
            corpus = store.read_corpus(graph, scheme, options.concept_venues, options.exclude)
            by_machine = {row["id"] for row in graph.read("tagging/indexed_by_machine")}
        encoder = Encoder(options.encoder or corpus_encoder(graph), workspace.cache)
        trials = list(held_out(corpus, options, encoder, share, k, by_machine))
    table = {
        None: evaluation.overall,
        "language": evaluation.by_language,
        "heading": evaluation.by_heading,
    }[by]
    return pd.DataFrame([row for trial in trials for row in table(trial, k, precision)]).round(4)


def _suggest(
    workspace: Workspace,
    records: Records,
    names: Sequence[str | int],
    keep: TagFilter,
    language: str | None,
) -> pd.DataFrame:
    with workspace.reading("tag") as graph:
        folder = workspace.model_dir("tag")
        tagger = _corrected(workspace, folder, folder.stat().st_mtime_ns, store.log_size(graph))
    if keep.scheme and keep.scheme not in tagger.members:
        known = ", ".join(tagger.members)
        raise NotFoundError(f"The tagger has no scheme {keep.scheme!r}. It has: {known}.")
    # People may have merged, renamed or rejected concepts since the model was saved.
    wider = msgspec.structs.replace(
        keep, limit=keep.limit and keep.limit + graph.count("RetiredConcept")
    )
    found = list(explaining.suggestions(tagger, records, wider))
    now = current_concepts(graph, (each.concept for each in found), language)
    rows = [(paper, *now[concept], *rest) for paper, concept, _, *rest in found if concept in now]
    frame = pd.DataFrame(rows, columns=Suggestion._fields).drop_duplicates(["paper", "concept"])
    frame = frame.groupby("paper").head(keep.limit or len(frame)).reset_index(drop=True)
    if 0 < (tagged := frame["paper"].nunique()) < len(records):
        log.info(
            "No concept fits %s of the %s texts: they are from another field, or say too little.",
            f"{len(records) - tagged:,}",
            f"{len(records):,}",
        )
    return frame.assign(paper=[names[row] for row in frame["paper"]])


def _saved_tagger(workspace: Workspace) -> Tagger:
    folder = workspace.model_dir("tag")
    return _load(folder, folder.stat().st_mtime_ns)


@lru_cache(maxsize=1)
def _load(folder: Path, _written: int) -> Tagger:
    return Tagger.load(folder)


@lru_cache(maxsize=1)
def _corrected(workspace: Workspace, folder: Path, written: int, log_size: int) -> Tagger:
    """Return the saved tagger, or a copy that knows the corrections made since it was trained."""
    tagger, graph = _load(folder, written), workspace.graph
    if log_size == tagger.log_size:
        return tagger
    columns = {concept: column for column, concept in enumerate(tagger.concept_ids)}
    papers = store.corrected_since(graph, tagger.log_size)
    if not (records := store.read_records(graph, papers, columns, with_links=False)):
        return tagger
    return tagger.corrected(records, store.read_corrected(graph, records, columns))


def _concept_venues(graph: Graph, path: Path) -> Iterator[tuple[str, str]]:
    ids: dict[str, list[str]] = {}
    for venue in graph.read("tagging/venues"):
        for key in (venue["id"], venue["name"] or ""):
            ids.setdefault(key.casefold(), []).append(venue["id"])
    for line, row in read_table(path, ["concept", "venue"]):
        if not row["venue"] or row["venue"].casefold() not in ids:
            raise InputError(f"{path}, line {line}: no venue has the id or name {row['venue']!r}.")
        concept = find_concept(graph, row["concept"]).id
        yield from ((concept, venue) for venue in ids[row["venue"].casefold()])
