"""Trains word2vec with gensim, which kg installs only where it has wheels."""

from collections.abc import Iterable
from typing import Any

from kg.errors import InputError


def word2vec(sentences: Iterable[list[str]], **settings: int) -> Any:
    """Return the skip-gram vectors of all the tokens, as gensim's KeyedVectors."""
    try:
        from gensim.models import Word2Vec
    except ModuleNotFoundError as error:
        raise InputError(
            "DeepWalk and Shen et al.'s tagger need gensim, which has no wheels for Python 3.14. "
            "Install kg with Python 3.13 to use them."
        ) from error
    return Word2Vec(sentences, sg=1, min_count=1, **settings).wv
