"""The measures of quality. They compare tables, and share no code with kg.

Each takes what a tool found first and the gold last. docs/benchmarks.md defines them, and
README.md beside this file gives the columns of the gold.
"""

import re
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence, Set
from itertools import combinations
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
from sklearn import metrics
from sklearn.cluster import KMeans
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.preprocessing import MultiLabelBinarizer, normalize
from sklearn.svm import SVC

Figures = dict[str, float]
LEADERS = 25


def read_table(path: Path) -> pd.DataFrame:
    """Read tab-separated text, in which "NA" and "null" are words like any other."""
    return pd.read_csv(path, sep="\t", dtype=str, na_filter=False)


def tags(found: pd.DataFrame, gold: pd.DataFrame) -> Figures:
    """Return the mean F1@5 and nDCG@10 of the gold's papers, and how often a 0.8 is right."""
    subjects = _sets(gold, "paper", "concept")
    found = found[found["paper"].isin(subjects.index)].astype({"score": float})
    found = found.sort_values("score", ascending=False, kind="stable")
    found = found.drop_duplicates(["paper", "concept"])
    found["place"] = found.groupby("paper").cumcount()
    found["right"] = [tag.concept in subjects[tag.paper] for tag in found.itertuples()]
    best = _sets(found[found["place"] < 5], "paper", "concept")
    best = [best.get(paper, ()) for paper in subjects.index]
    encode = MultiLabelBinarizer(sparse_output=True).fit([*subjects, *best]).transform
    # A paper's ten places, followed by the subjects that they miss, which an ideal list would hold.
    hits, gains = found[found["right"] & (found["place"] < 10)], np.zeros((len(subjects), 20))
    gains[subjects.index.get_indexer(hits["paper"]), hits["place"]] = 1
    missed = subjects.map(len).to_numpy() - gains.sum(axis=1)
    gains[:, 10:] = np.arange(10) < missed[:, None]
    order = np.broadcast_to(np.arange(20, 0, -1), gains.shape)
    return {
        "F1@5": metrics.f1_score(encode(subjects), encode(best), average="samples"),
        "nDCG@10": metrics.ndcg_score(gains, order, k=10, ignore_ties=True),
        "right near 0.8": found["right"][found["score"].between(0.75, 0.85)].mean(),
    }


def spelling(name: str) -> str:
    """Return a name without its brackets, capitals, punctuation, plurals and British spellings."""
    name = re.sub(r"\([^)]*\)", "", name.lower())
    name = name.replace("isation", "ization").replace("our", "or").replace("lling", "ling")
    singulars = (re.sub("s+$", "", re.sub("ies$", "y", w)) for w in re.findall("[a-z0-9]+", name))
    return " ".join(singulars)


def terms(concepts: pd.DataFrame, keywords: pd.DataFrame) -> Figures:
    """Compare the 400 most used concepts, by name and synonyms, with the authors' keywords."""
    given = keywords.assign(keyword=keywords["keyword"].map(spelling)).query("keyword != ''")
    uses = given.groupby("keyword")["paper"].nunique().sort_values(ascending=False, kind="stable")
    used = concepts.astype({"papers": int}).sort_values(["papers", "name"], ascending=[False, True])
    used = used.head(400).reset_index(drop=True)
    labels = (used["name"] + "|" + used["synonyms"]).str.split("|").explode().map(spelling)
    is_found = uses.index.isin(labels)
    bare = used["name"].map(spelling).str.replace(" (method|approach|technique)$", "", regex=True)
    return {
        "found of 10": is_found[:10].mean(),
        "found of 100": is_found[:100].mean(),
        "precision": labels.isin(uses.index).groupby(level=0).any().head(200).mean(),
        "twins": bare.str.replace(" ", "").duplicated().mean(),
    }


def pages(found: Set[str], judged: Set[str], gold: Set[str]) -> Figures:
    """Return how well the titles that were taken for concepts agree with the gold's names."""
    found, judged, gold = ({name.casefold() for name in names} for names in (found, judged, gold))
    wanted, taken = ([title in names for title in judged] for names in (gold, found))
    scores = metrics.precision_recall_fscore_support(
        wanted, taken, average="binary", zero_division=0
    )
    return dict(zip(("precision", "recall", "F1"), scores[:3], strict=True))


def hierarchy(edges: pd.DataFrame, judged: Iterable[str], gold: pd.DataFrame) -> Figures:
    """Return the share of the edges that lead to a true ancestor, and the children so placed.

    Only those children are judged that have a parent in the gold.
    """
    children, truth = {*judged} & {*gold["child"]}, _upwards(gold)
    claimed = [edge for edge in _upwards(edges).edges if edge[0] in children]
    right = [child for child, parent in claimed if parent in _above(truth, child)]
    return {
        "precision": _share(len(right), len(claimed)),
        "placed": len({*right}),
        "judged": len(children),
    }


class Meanings:
    """A field's labelled keywords. A meaning is named by the first of its synonyms."""

    def __init__(self, gold: pd.DataFrame) -> None:
        rows = gold.set_index("keyword")
        is_doubtful = rows["same_as"].str.startswith("?")
        firm = rows["same_as"][~is_doubtful & (rows["same_as"] != "")]
        self.of: dict[str, str] = {word: firm.get(word, word) for word in rows.index}
        self.types = rows["type"].str.split("|")
        self._doubtful = {
            frozenset((word, self.of[other[1:]]))
            for word, other in rows["same_as"][is_doubtful].items()
        }
        self._tree = _upwards(edges_of(rows["parents"]))

    def is_doubtful(self, one: str, other: str) -> bool:
        return frozenset((one, other)) in self._doubtful

    def above(self, meaning: str) -> set[str]:
        return _above(self._tree, meaning)


def meanings(concepts: pd.DataFrame, edges: pd.DataFrame, gold: Meanings) -> Figures:
    """Judge the synonyms, types and parents of those labelled keywords that are in a concept."""
    rows = concepts.set_index("concept")
    labels = pd.concat([rows["synonyms"].str.split("|").explode(), rows["name"]])
    holder = dict(zip(labels.map(spelling), labels.index, strict=True))  # a name beats a synonym
    held = [(holder[key], gold.of[word]) for word in gold.of if (key := spelling(word)) in holder]
    pairs = [(a, b) for a, b in combinations(held, 2) if not gold.is_doubtful(a[1], b[1])]
    joined, same = ([a[side] == b[side] for a, b in pairs] for side in (0, 1))
    meant, tree = dict(reversed(held)), _upwards(edges)  # a concept means its commonest keyword
    claimed = [(meant[a], meant[b]) for a, b in tree.edges if a in meant and b in meant]
    right = [b in gold.above(a) for a, b in claimed if not gold.is_doubtful(a, b)]
    placed = [
        not ancestors.isdisjoint(map(meant.get, _above(tree, concept)))
        for concept, meaning in meant.items()
        if (ancestors := gold.above(meaning))
    ]
    return {
        "covered": len(held) / len(gold.of),
        "joined": metrics.recall_score(same, joined, zero_division=0),
        "joined rightly": metrics.precision_score(same, joined, zero_division=0),
        "types": np.mean([rows["type"][concept] in gold.types[word] for concept, word in held]),
        "edges right": _share(sum(right), len(right)),
        "placed": np.mean(placed),
    }


def vectors(found: pd.DataFrame, classes: pd.DataFrame, broader: pd.DataFrame) -> Figures:
    """Return how well the vectors give the thesaurus's classes, and how near parents lie."""
    found = found[found["concept"].isin(classes["concept"])].set_index("concept").sort_index()
    units = normalize(found.to_numpy(np.float32))
    labels = classes.set_index("concept")["class"][found.index].to_numpy(str)
    points, labels = units[labels != ""], labels[labels != ""]
    folds = StratifiedKFold(10, shuffle=True, random_state=0)
    runs = (KMeans(len({*labels}), n_init=1, random_state=seed).fit(points) for seed in range(10))
    cosines = units @ units.T
    np.fill_diagonal(cosines, -np.inf)
    children, parents = (found.index.get_indexer(broader[end]) for end in ("child", "parent"))
    known = (children >= 0) & (parents >= 0)
    nearest = pd.Series(cosines[children, parents][known]).groupby(children[known]).max()
    ranks = (cosines[nearest.index] >= nearest.to_numpy()[:, None]).sum(axis=1)
    return {
        "covered": len(found) / len(classes),
        "accuracy": cross_val_score(SVC(kernel="linear"), points, labels, cv=folds).mean(),
        "V": np.mean([metrics.v_measure_score(labels, run.labels_) for run in runs]),
        "MRR": np.mean(1 / ranks),
    }


def themes(found: pd.DataFrame, gold: pd.DataFrame) -> Figures:
    """Return the adjusted mutual information. The papers without a theme count as one group."""
    theme = gold["paper"].map(dict(zip(found["paper"], found["theme"].astype(str), strict=True)))
    return {
        "themes": theme[theme != ""].nunique(),
        "AMI": metrics.adjusted_mutual_info_score(gold["area"], theme.fillna("")),
    }


def related(listed: Mapping[str, Sequence[str]], gold: pd.DataFrame) -> float:
    """Return the share of ten related concepts that meet theirs five times as often as by chance.

    A concept is judged if it is on ten of the gold's papers.
    """
    papers, total = _sets(gold, "concept", "paper"), gold["paper"].nunique()
    judged = papers[papers.map(len) >= 10]
    lifts = [
        len(own & papers[other]) * total / (len(own) * len(papers[other]))
        for concept, own in judged.items()
        for other in listed.get(concept, ())[:10]
        if other in papers
    ]
    return sum(lift >= 5 for lift in lifts) / (10 * len(judged))


def average_precision(ranking: Iterable[str], included: Set[str]) -> float:
    """Return the mean precision at the included papers, which is 0 at one that is not ranked."""
    hits = np.array([paper in included for paper in ranking])
    return (hits.cumsum() / np.arange(1, len(hits) + 1))[hits].sum() / len(included)


def screening_loss(hits: Sequence[bool], excluded: int) -> float:
    """Return the mean share of the excluded papers that were read before an included one."""
    return np.cumsum(np.logical_not(hits))[list(hits)].mean() / excluded


def experts(found: pd.DataFrame, gold: pd.DataFrame) -> float:
    """Return the loss of Stelmakh et al.: the misordered pairs, weighted by the ratings' gap."""
    rated = gold.merge(found, "left", ["author", "query"])
    rated = rated.astype({"expertise": float, "score": float}).fillna({"score": -np.inf})
    pairs = rated.merge(rated, on="author", suffixes=("", " below"))
    gaps = (pairs["expertise"] - pairs["expertise below"]).clip(lower=0)
    scores, below = pairs["score"], pairs["score below"]
    return np.average((scores < below) + (scores == below) / 2, weights=gaps)


def duplicates(papers: Iterable[Collection[str]], gold: pd.DataFrame) -> Figures:
    """Count the surplus records, those of them that were merged, and the works that were lost."""
    work = dict(zip(gold["record"], gold["work"], strict=True))
    sizes = np.array([(len(records), len({work[r] for r in records})) for records in papers])
    return {
        "surplus": gold["work"].duplicated().sum(),
        "merged": (sizes[:, 0] - sizes[:, 1]).sum(),
        "lost": (sizes[:, 1] - 1).sum(),
    }


def pairs(
    found: Sequence[Hashable], gold: Sequence[str], relatives: Set[tuple[str, str]] = frozenset()
) -> Counter[str]:
    """Count the pairs of mentions that are joined rightly, joined wrongly and missed.

    To join two `relatives` is neither right nor wrong. Counts can be added before `rates`.
    """
    table = pd.DataFrame({"entry": pd.factorize(pd.Series(found))[0], "id": gold})
    (_, wrong), (missed, right) = metrics.pair_confusion_matrix(table["id"], table["entry"]) // 2
    if relatives:
        cells = table.value_counts().reset_index()
        mixed = cells.merge(cells, on="entry").query("id_x < id_y").itertuples()
        wrong -= sum(m.count_x * m.count_y for m in mixed if (m.id_x, m.id_y) in relatives)
    return Counter(right=right, wrong=wrong, missed=missed)


def rates(counts: Counter[str]) -> Figures:
    right = counts["right"]
    return {
        "precision": _share(right, right + counts["wrong"]),
        "recall": _share(right, right + counts["missed"]),
    }


def leaders(found: Iterable[tuple[Hashable, Hashable]], gold: Iterable[tuple]) -> float:
    """Return the mean Jaccard index of each of the largest entities with its best entry.

    Both are pairs of an item and its holder. An item that the gold lacks does not count.
    """
    found, gold = (pd.DataFrame([*rows], columns=["item", "holder"]) for rows in (found, gold))
    entries = _sets(found[found["item"].isin(gold["item"])], "holder", "item")
    largest = sorted(_sets(gold, "holder", "item"), key=len, reverse=True)[:LEADERS]
    return np.mean([max(len(own & e) / len(own | e) for e in entries) for own in largest])


def edges_of(parents: pd.Series) -> pd.DataFrame:
    """Return a row for each parent, from a series that gives a child's parents joined by "|"."""
    each = parents[parents != ""].str.split("|").explode()
    return pd.DataFrame({"child": each.index, "parent": each.to_numpy()})


def _sets(table: pd.DataFrame, key: str, value: str) -> pd.Series:
    return table.astype({value: object}).groupby(key)[value].agg(set)


def _upwards(edges: pd.DataFrame) -> nx.DiGraph:
    return nx.from_pandas_edgelist(edges, "child", "parent", create_using=nx.DiGraph)


def _above(tree: nx.DiGraph, node: str) -> set[str]:
    return nx.descendants(tree, node) if node in tree else set()


def _share(part: float, whole: float) -> float:
    return part / whole if whole else 0.0
