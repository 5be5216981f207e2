"""The words of papers, as a sparse matrix."""

from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from scipy.sparse import csr_array

from kg.embedding.corpus import Corpus
from kg.text.tokens import tokenize

VOCABULARY_SIZE = 50_000
# Long enough for any abstract; it bounds the cost of a full text pasted into one.
_ABSTRACT_CHARACTERS = 3000
_FEW_PAPERS = 200


def tokenized(corpus: Corpus, abstracts: bool) -> Iterator[list[str]]:
    for title, abstract in zip(corpus.titles, corpus.abstracts, strict=True):
        yield tokenize(f"{title} {abstract[:_ABSTRACT_CHARACTERS]}" if abstracts else title)


def learn_vocabulary(corpus: Corpus, abstracts: bool) -> tuple[list[str], csr_array]:
    """The commonest words that are not stop words, and their counts in each paper."""
    # Imported here so that applying a saved model needs no scikit-learn.
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    ignored = set(tokenize(" ".join(ENGLISH_STOP_WORDS)))
    papers = Counter(word for words in tokenized(corpus, abstracts) for word in set(words))
    least = 1 if len(corpus) < _FEW_PAPERS else 2
    usable = [
        w for w, count in papers.items() if count >= least and len(w) > 1 and w not in ignored
    ]
    vocabulary = sorted(usable, key=lambda word: (-papers[word], word))[:VOCABULARY_SIZE]
    # No word is empty: this column stays zero, and keeps a corpus without text workable.
    vocabulary.append("")
    return vocabulary, count_words(tokenized(corpus, abstracts), vocabulary)


def count_words(papers: Iterable[list[str]], vocabulary: Sequence[str]) -> csr_array:
    column = {word: index for index, word in enumerate(vocabulary)}
    columns, ends = array("i"), array("q", [0])
    for words in papers:
        columns.extend([column[word] for word in words if word in column])
        ends.append(len(columns))
    cells = (np.ones(len(columns), np.float32), np.array(columns), np.array(ends))
    counts = csr_array(cells, shape=(len(ends) - 1, len(vocabulary)))
    counts.sum_duplicates()
    return counts
