"""The default encoder's ONNX builds, which load at once and need no torch."""

import hashlib
import os
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any, Literal

import numpy as np
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from kg.support.arrays import Vectors
from kg.support.parallel import in_parallel
from kg.text.model_files import download_error

# The quick one has 8 bits and is twice as fast. It agrees with the exact one to a cosine of about
# 0.99. The one for names is the exact one with the upper layers that `benchmarks/names.py` tunes.
Build = Literal["exact", "quick", "names"]
TUNED = Path(__file__).with_name("names.safetensors")

_REPOSITORY = "Xenova/all-MiniLM-L6-v2"
_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
_FILES = {
    "exact": (
        "onnx/model.onnx",
        "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e",
    ),
    "quick": (
        "onnx/model_quantized.onnx",
        "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    ),
    "tokenizer": (
        "tokenizer.json",
        "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    ),
}
_MOST_PIECES = 256
_MOST_CHARACTERS = 12 * _MOST_PIECES
_PIECES_AT_ONCE = 512


@cache
def fingerprint(build: Build) -> str:
    is_tuned = build == "names"
    return (hashlib.sha256(TUNED.read_bytes()).hexdigest() if is_tuned else _FILES[build][1])[:24]


@cache
def tokenizer() -> Tokenizer:
    loaded = Tokenizer.from_buffer(_file("tokenizer").read_bytes())
    loaded.no_padding()
    loaded.enable_truncation(_MOST_PIECES)
    return loaded


def encode(texts: Sequence[str], build: Build, threads: bool = True) -> Vectors:
    pieces = [tokenizer().encode(text[:_MOST_CHARACTERS]).ids for text in texts]
    return encode_pieces(pieces, build, threads)


def encode_pieces(texts: Sequence[list[int]], build: Build, threads: bool = True) -> Vectors:
    """Encode texts of one length together, but not in 8 bits, where they would share a scale."""
    session, order = _session(build), sorted(range(len(texts)), key=lambda row: len(texts[row]))
    batches = []
    for length, alike in groupby((texts[row] for row in order), key=len):
        ids = np.array(list(alike))
        size = max(1, _PIECES_AT_ONCE // length) if build != "quick" else 1
        batches += np.split(ids, range(size, len(ids), size))

    def means(ids: Any) -> Vectors:
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": 0 * ids}
        return session.run(None, inputs)[0].mean(axis=1)

    each = in_parallel if threads and len(batches) > 8 else map
    return np.vstack([*each(means, batches)])[np.argsort(order)]


def unload() -> None:
    """Free the loaded builds, which take hundreds of megabytes, until they are needed again."""
    _session.cache_clear()


@cache
def _session(build: Build) -> Any:
    # It would keep an id of this machine, and send Microsoft reports of its use.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    tuned = load_file(TUNED) if build == "names" else {}
    layers = {
        name: onnxruntime.OrtValue.ortvalue_from_numpy(weights * tuned[f"scale of {name}"])
        for name, weights in tuned.items()
        if name.startswith("onnx::")
    }
    for name, weights in layers.items():
        options.add_initializer(name, weights)
    session = onnxruntime.InferenceSession(
        _file("exact" if tuned else build), options, providers=["CPUExecutionProvider"]
    )
    session.layers = layers  # it reads them in place, so they must outlive this call
    return session


def _file(part: str) -> Path:
    """Return a file of the model. One that is whole in the hub's cache needs no network."""
    from huggingface_hub import constants  # the client itself takes long to load

    name, digest = _FILES[part]
    folder = Path(constants.HF_HUB_CACHE, f"models--{_REPOSITORY.replace('/', '--')}")
    if _has_digest(path := folder / "snapshots" / _REVISION / name, digest):
        return path
    from huggingface_hub import hf_hub_download
    from huggingface_hub.utils.tqdm import disable_progress_bars

    try:
        with disable_progress_bars():
            path = Path(hf_hub_download(_REPOSITORY, name, revision=_REVISION, force_download=True))
    except Exception as error:  # the hub's and its HTTP library's have no common base
        raise download_error(_REPOSITORY, error) from error
    if not _has_digest(path, digest):
        raise download_error(_REPOSITORY, f"{name} came with the wrong checksum")
    return path


def _has_digest(path: Path, digest: str) -> bool:
    with suppress(OSError), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == digest
    return False
