"""The senses of terms' pages: python benchmarks/links.py DATA [--refit] [--unlabelled FILE].

link-labels.tsv beside this file is model-labelled: it says whether a page has the sense in which a
corpus uses its name. --refit saves the weights fitted on the "fit" rows. The "test" rows are of
other corpora, and were labelled after all tuning.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import pandas as pd
from sklearn.linear_model import LogisticRegression

from kg.stages.discovery.identity import Concept
from kg.stages.discovery.linking import Linker, Route, Text, shipped_weights
from kg.stages.discovery.pages import Pages
from kg.stages.discovery.terms import mine_terms
from kg.support.sparse import count_words
from kg.text.encoder import Encoder
from scratch import ship
from topical import Export

LABELS = Path(__file__).with_name("link-labels.tsv")
WIKIS = ("science", "schools")
TESTED = ("arxiv/papers", "econbiz/test", "hepth/papers", "medline/test")


def read_wiki(path: Path) -> Pages:
    rows = pd.read_json(path, lines=True, dtype=False).sort_values("title")
    titles, texts = [*rows["title"]], [*rows["text"].fillna("")]
    types, links = (
        [each if type(each) is list else [] for each in rows[c]] for c in ("types", "links")
    )
    return Pages(titles, texts, types, [[] for _ in titles], count_words(links, titles))


def corpora(data: Path) -> Iterator[tuple[str, list[Text]]]:
    for folder in sorted((data / "topical").iterdir()):
        export = Export.read(folder)
        yield folder.name, [*zip(export.titles, export.abstracts, export.keywords, strict=True)]
    for path in TESTED:
        papers = pd.read_json(data / f"{path}.jsonl.gz", lines=True).sample(1000, random_state=0)
        texts = papers.reindex(columns=["title", "abstract"]).astype(object).fillna("").to_numpy()
        yield path.partition("/")[0], [(title, abstract, []) for title, abstract in texts]


def linkers(data: Path, wikis: dict[str, Pages]) -> Iterator[tuple[str, str, Linker]]:
    encode = Encoder().encode
    for corpus, papers in corpora(data):
        mined = mine_terms(*zip(*papers, strict=True))
        terms = [Concept(t.name, t.name, t.synonyms, "corpus", t.source) for t in mined]
        for name, pages in wikis.items():
            yield corpus, name, Linker(terms, pages, papers, encode)


def candidates(found: list[tuple[str, str, Linker]], wikis: dict[str, Pages]) -> Iterator[dict]:
    for corpus, wiki, linker in found:
        for term, links in linker.candidates.items():
            for link in links:
                row = {"corpus": corpus, "wiki": wiki, "term": term, "link": link}
                row["page"] = wikis[wiki].titles[link.page]
                yield row | {"signals": linker.signals(term, link)}


def refit(rows: pd.DataFrame) -> None:
    signals = pd.DataFrame([*rows["signals"]]).astype(float).drop(columns="constant")
    scale = signals.std()
    model = LogisticRegression().fit(signals / scale, rows["label"] == "right")
    weights = (model.coef_[0] / scale).to_dict() | {"constant": model.intercept_[0]}
    rounded = {name: round(float(weight), 3) for name, weight in weights.items()}
    ship(rounded, "stages/discovery/senses.json", indent=1)
    shipped_weights.func.cache_clear()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--refit", action="store_true")
    parser.add_argument("--unlabelled", type=Path)
    arguments = parser.parse_args()
    wikis = {name: read_wiki(arguments.data / "wikipedia" / f"{name}.jsonl.gz") for name in WIKIS}
    found = list(linkers(arguments.data, wikis))
    rows = pd.DataFrame(candidates(found, wikis))
    rows = rows.merge(pd.read_csv(LABELS, sep="\t"), "left", ["corpus", "page"])
    if arguments.unlabelled:
        new = rows.loc[rows["label"].isna(), ["corpus", "wiki", "term", "page"]]
        new.to_csv(arguments.unlabelled, sep="\t", index=False)
    if arguments.refit:
        refit(rows.query("use == 'fit' and label != 'doubtful'"))
    links = {(corpus, wiki): linker.links() for corpus, wiki, linker in found}
    rows["checked"] = [links[r.corpus, r.wiki].get(r.term) == r.link for r in rows.itertuples()]
    rows["by name alone"] = [link.route is not Route.CHOICE for link in rows["link"]]
    for (use, wiki), part in rows.groupby(["use", "wiki"]):
        right = part.query("label == 'right'").drop_duplicates(["corpus", "term"])
        for method in ("checked", "by name alone"):
            labels = part.loc[part[method], "label"].value_counts(dropna=False).to_dict()
            print(f"{use}, {wiki}, {method}: {labels}; {len(right)} terms have a right page")


if __name__ == "__main__":
    main()
