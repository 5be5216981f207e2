"""Static word vectors, distilled once from a sentence encoder so that using them needs no torch."""

from array import array
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from tokenizers import Tokenizer
from tokenizers.pre_tokenizers import BertPreTokenizer

from kg.support.arrays import Array, blocks, unit
from kg.support.caches import cache_folder, cached_arrays
from kg.support.progress import track
from kg.text import onnx_model
from kg.text.encoder import Encoder

_DIMENSIONS = 384
_PIECES_PER_BATCH, _TEXTS_AT_ONCE = 2048, 4096
_COMMON_PIECES = 2000
_MOST_DISTILLED = 100_000

_loaded: dict[Path, tuple[Tokenizer, Array]] = {}


def word_vectors(words: Sequence[str], encoder_name: str) -> NDArray[np.float32]:
    """Return the sum of the vectors of each word's pieces, at unit length."""
    return _sums(encoder_name, words, weighted=False)


def text_vectors(texts: Sequence[str], encoder_name: str) -> NDArray[np.float32]:
    """Sum the vectors of each text's pieces. Common ones, with low numbers, count for less."""
    return _sums(encoder_name, texts, weighted=True)


def _sums(encoder_name: str, texts: Sequence[str], weighted: bool) -> NDArray[np.float32]:
    tokenizer, table = _pieces(encoder_name)
    pieces, bounds = array("i"), [0]
    for start in range(0, len(texts), _TEXTS_AT_ONCE):
        for own in _cut(tokenizer, list(texts[start : start + _TEXTS_AT_ONCE])):
            pieces.extend(own)
            bounds.append(len(pieces))
    is_used = np.bincount(np.asarray(pieces)) > 0
    used, columns = np.flatnonzero(is_used), np.cumsum(is_used)[pieces] - 1
    weights = np.log(np.maximum(1.05, used / _COMMON_PIECES)) if weighted else np.ones(len(used))
    spelling = (weights.astype(np.float32)[columns], columns, bounds)
    return unit(
        sparse.csr_array(spelling, (len(texts), len(used))) @ table[used].astype(np.float32)
    )


def _cut(tokenizer: Tokenizer, texts: list[str]) -> Iterable[Iterable[int]]:
    """Return each text's pieces. BERT cuts every word by itself, so a word is cut only once."""
    if not isinstance(tokenizer.pre_tokenizer, BertPreTokenizer):
        return (each.ids for each in tokenizer.encode_batch_fast(texts, add_special_tokens=False))
    cut, most = _word_cutter(tokenizer), (tokenizer.truncation or {}).get("max_length")
    return (islice(chain.from_iterable(map(cut, text.split(" "))), most) for text in texts)


@lru_cache(maxsize=1)
def _word_cutter(tokenizer: Tokenizer) -> Callable[[str], list[int]]:
    return lru_cache(1 << 18)(lambda word: tokenizer.encode(word, add_special_tokens=False).ids)


def are_everyday_words(names: Sequence[str], encoder_name: str) -> NDArray[np.bool_]:
    """Tell whether each name is so common a word that the encoder has a single piece for it."""
    encodings = _pieces(encoder_name)[0].encode_batch(list(names), add_special_tokens=False)
    return np.array([len(encoding) == 1 for encoding in encodings])


def _pieces(encoder_name: str) -> tuple[Tokenizer, Array]:
    encoder = Encoder(encoder_name)
    path = cache_folder("word-pieces") / f"{encoder.fingerprint}.npz"
    if path not in _loaded:
        tokenizer, table = cached_arrays(path, lambda: _distil(encoder))
        _loaded.clear()
        _loaded[path] = Tokenizer.from_buffer(tokenizer.item()), table
    return _loaded[path]


def _distil(encoder: Encoder) -> list[Array]:
    """Return the tokenizer as JSON, and a vector for each of its pieces."""
    own = onnx_model.tokenizer() if encoder.is_onnx else encoder.model.tokenizer.backend_tokenizer
    tokenizer = Tokenizer.from_str(own.to_str())
    tokenizer.no_padding()
    marks, size = tokenizer.encode("").ids, tokenizer.get_vocab_size()
    if size > _MOST_DISTILLED:  # which would take minutes, so the model's input table stands in
        table = encoder.model[0].auto_model.get_input_embeddings().weight
        return _whitened(tokenizer, table[:size].detach().float().cpu().numpy())
    batches = [
        encoder.encode_pieces([[*marks[:1], int(piece), *marks[1:]] for piece in pieces])
        for pieces in track(blocks(size, _PIECES_PER_BATCH), "Distilling word vectors, once")
    ]
    return _whitened(tokenizer, np.vstack(batches))


def _whitened(tokenizer: Tokenizer, table: Array) -> list[Array]:
    """Whiten the table, since lone pieces share a few strong directions that say nothing."""
    table = unit(table)
    table -= table.mean(axis=0)
    variances, axes = np.linalg.eigh(table.T @ table / len(table))
    floor = variances.mean() / 100
    table = (table @ axes / np.sqrt(variances + floor))[:, ::-1][:, :_DIMENSIONS]
    return [np.array(tokenizer.to_str().encode()), table.astype(np.float16)]
