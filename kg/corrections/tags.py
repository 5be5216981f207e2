"""Derives each paper's tags from the tagger's own and the corrections.

An own tag that must give way waits as HAD_TAG, so that an undo brings it back. When the tagger
runs again, it is kept as `outdated` if a correction bars it, since no new one will replace it.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from operator import itemgetter

from kg.corrections.records import Corrections
from kg.graph.connection import Graph, Row

_PAPERS_AT_ONCE = 5_000


def amend_tags(graph: Graph, corrections: Corrections, papers: Iterable[str]) -> None:
    """Bring the tags of these papers into line with the corrections. It is safe to repeat."""
    accepted = defaultdict(list)
    for paper, concept in corrections.accepted_tags:
        accepted[paper].append(concept)
    ids = sorted({*papers} - {""})
    for start in range(0, len(ids), _PAPERS_AT_ONCE):
        rows = []
        for row in graph.read("corrections/tags", ids=ids[start : start + _PAPERS_AT_ONCE]):
            paper, stored = row["id"], sorted(row["tags"], key=_ORDER)
            tags = _amended(paper, stored, accepted[paper], corrections)
            finished = paper in corrections.finished
            rows.append(
                {"id": paper, "finished": finished, "tags": None if tags == stored else tags}
            )
        graph.write_rows("corrections/write_tags", rows)


_ORDER = itemgetter("concept", "held")


def _amended(paper: str, stored: Sequence[Row], accepted: list[str], now: Corrections) -> list[Row]:
    def is_barred(concept: str) -> bool:
        return now.is_retired(concept) or (paper, concept) in now.rejected_tags

    own = {t["concept"]: t["score"] for t in stored if not (t.get("_made") or t.get("outdated"))}
    tags = []
    for tag in stored:
        if tag.get("outdated") and tag["concept"] not in own:
            if is_barred(tag["concept"]):
                tags.append(tag)
            else:
                own.pop(tag.get("lent_to"), None)  # the target had it only by the merge
                own[tag["concept"]] = tag["score"]
    shown: dict[str, float] = {}
    for concept, score in () if paper in now.finished else own.items():
        if not is_barred(target := now.resolve(concept)):
            shown[target] = max(score, shown.get(target, 0))
    shown |= dict.fromkeys(accepted, 1.0)
    for concept, score in shown.items():
        mark: Row = {} if own.get(concept) == score else {"_made": True}
        tags.append({"concept": concept, "held": False, "score": score} | mark)
    for concept, score in own.items():
        if shown.get(concept) != score:
            mark = {} if now.resolve(concept) in own else {"lent_to": now.resolve(concept)}
            held = {"concept": concept, "held": True, "score": score, "barred": is_barred(concept)}
            tags.append(held | mark)
    return sorted(tags, key=_ORDER)
