"""BERTopic with its defaults. Run this with a Python that has BERTopic.

python benchmarks/rivals/bertopic_defaults.py PAPERS.jsonl.gz > themes.tsv

A paper that BERTopic takes for an outlier gets no theme.
"""

import gzip
import json
import sys

from bertopic import BERTopic

OUTLIER = -1


def main() -> None:
    with gzip.open(sys.argv[1]) as lines:
        papers = [json.loads(line) for line in lines]
    texts = [f"{paper['title']}. {paper.get('abstract', '')}" for paper in papers]
    topics, _ = BERTopic().fit_transform(texts)
    print("paper", "theme", sep="\t")
    for paper, topic in zip(papers, topics, strict=True):
        print(paper["id"], "" if topic == OUTLIER else topic, sep="\t")


if __name__ == "__main__":
    main()
