"""The words of papers, as a sparse matrix."""

from collections import Counter
from collections.abc import Iterator

from scipy.sparse import csr_array

from kg.stages.embedding.corpus import Corpus
from kg.support.sparse import count_words
from kg.text.tokens import tokenize

VOCABULARY_SIZE = 50_000
# Long enough for any abstract; it bounds the cost of a full text pasted into one.
_ABSTRACT_CHARACTERS = 3000
_FEW_PAPERS = 200


def tokenized(corpus: Corpus, abstracts: bool) -> Iterator[list[str]]:
    for title, abstract in zip(corpus.titles, corpus.abstracts, strict=True):
        yield tokenize(f"{title} {abstract[:_ABSTRACT_CHARACTERS]}" if abstracts else title)


def learn_vocabulary(corpus: Corpus, abstracts: bool) -> tuple[list[str], csr_array]:
    """Return the commonest words that are not stop words, and their counts in each paper."""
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
