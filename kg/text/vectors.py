"""Static word vectors, distilled once from a sentence encoder so that using them needs no torch."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from tokenizers import Tokenizer

from kg.support.arrays import Array, unit
from kg.support.caches import cache_folder, cached_arrays
from kg.support.progress import track
from kg.text.encoder import Encoder

_DIMENSIONS = 384
_PIECES_PER_BATCH = 512
_COMMON_PIECES = 2000
_MOST_DISTILLED = 100_000


def word_vectors(words: Sequence[str], encoder_name: str) -> NDArray[np.float32]:
    """The sum of the vectors of each word's pieces, at unit length."""
    return _sums(*_pieces(encoder_name), words)


def text_vectors(texts: Sequence[str], encoder_name: str) -> NDArray[np.float32]:
    """The same for whole texts. Common pieces, which have low numbers, count for less."""
    tokenizer, table = _pieces(encoder_name)
    weights = np.log(np.maximum(1.05, np.arange(len(table), dtype=np.float32) / _COMMON_PIECES))
    return _sums(tokenizer, table * weights[:, None], texts)


def _sums(tokenizer: Tokenizer, table: Array, texts: Sequence[str]) -> NDArray[np.float32]:
    encodings = tokenizer.encode_batch_fast(list(texts), add_special_tokens=False)
    pieces = [piece for encoding in encodings for piece in encoding.ids]
    bounds = np.cumsum([0, *map(len, encodings)])
    spelling = (np.ones(len(pieces), np.float32), pieces, bounds)
    return unit(sparse.csr_array(spelling, (len(texts), len(table))) @ table)


def are_everyday_words(names: Sequence[str], encoder_name: str) -> NDArray[np.bool_]:
    """Whether each name is so common a word that the encoder has a single piece for it."""
    encodings = _pieces(encoder_name)[0].encode_batch(list(names), add_special_tokens=False)
    return np.array([len(encoding) == 1 for encoding in encodings])


def _pieces(encoder_name: str) -> tuple[Tokenizer, NDArray[np.float32]]:
    encoder = Encoder(encoder_name)
    path = cache_folder("word-pieces") / f"{encoder.fingerprint}.npz"
    tokenizer, table = cached_arrays(path, lambda: _distil(encoder))
    return Tokenizer.from_buffer(tokenizer.item()), table.astype(np.float32)


def _distil(encoder: Encoder) -> list[Array]:
    """The tokenizer as JSON, and a vector for each of its pieces."""
    import torch

    model = encoder.model.eval()
    tokenizer = Tokenizer.from_str(model.tokenizer.backend_tokenizer.to_str())
    tokenizer.no_padding()
    marks = tokenizer.encode("").ids
    size = tokenizer.get_vocab_size()
    if size > _MOST_DISTILLED:  # which would take minutes, so the model's input table stands in
        return _whitened(
            tokenizer,
            model[0].auto_model.get_input_embeddings().weight[:size].detach().float().cpu().numpy(),
        )
    batches = []
    with torch.inference_mode():
        for start in track(range(0, size, _PIECES_PER_BATCH), "Distilling word vectors, once"):
            pieces = range(start, min(size, start + _PIECES_PER_BATCH))
            ids = torch.tensor([[*marks[:1], p, *marks[1:]] for p in pieces], device=model.device)
            output = model({"input_ids": ids, "attention_mask": torch.ones_like(ids)})
            batches.append(output["sentence_embedding"].float().cpu().numpy())
    return _whitened(tokenizer, np.vstack(batches))


def _whitened(tokenizer: Tokenizer, table: Array) -> list[Array]:
    """Lone pieces share a few strong directions that say nothing; whitening removes them."""
    table = unit(table)
    table -= table.mean(axis=0)
    variances, axes = np.linalg.eigh(table.T @ table / len(table))
    floor = variances.mean() / 100
    table = (table @ axes / np.sqrt(variances + floor))[:, ::-1][:, :_DIMENSIONS]
    return [np.array(tokenizer.to_str().encode()), table.astype(np.float16)]
