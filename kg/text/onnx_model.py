"""The default encoder's 8-bit ONNX build, which is twice as fast as torch and loads at once."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from kg.errors import InputError
from kg.support.arrays import Vectors
from kg.support.parallel import in_parallel

_REPOSITORY = "Xenova/all-MiniLM-L6-v2"
_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
_WEIGHTS, _TOKENIZER = "onnx/model_quantized.onnx", "tokenizer.json"
_DIGESTS = {
    _WEIGHTS: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    _TOKENIZER: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
}
FINGERPRINT = _DIGESTS[_WEIGHTS][:24]
_MOST_PIECES = 256
_MOST_CHARACTERS = 12 * _MOST_PIECES


class OnnxModel:
    """It gives what the sentence-transformers model does, to a cosine of about 0.99."""

    def __init__(self) -> None:
        import onnxruntime

        self._tokenizer = Tokenizer.from_buffer(_content(_TOKENIZER))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MOST_PIECES)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(
            _content(_WEIGHTS), options, providers=["CPUExecutionProvider"]
        )

    def encode(self, texts: Sequence[str]) -> Vectors:
        """One text at a time: in a batch, each would be rounded on a scale set by the others."""
        pieces = [self._tokenizer.encode(text[:_MOST_CHARACTERS]).ids for text in texts]
        return np.array([*(in_parallel if len(texts) > 8 else map)(self._mean, pieces)])

    def _mean(self, pieces: list[int]) -> Vectors:
        ids = np.array([pieces])
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": 0 * ids}
        return self._session.run(None, inputs)[0][0].mean(axis=0)


def _content(name: str) -> bytes:
    """From the hub's cache if it is whole there, which needs no network."""
    from huggingface_hub import hf_hub_download
    from huggingface_hub.utils.tqdm import disable_progress_bars

    for how in ({"local_files_only": True}, {"force_download": True}):
        # Its errors, and those of the HTTP library under it, have no common base.
        with suppress(Exception), disable_progress_bars():
            path = hf_hub_download(_REPOSITORY, name, revision=_REVISION, **how)  # type: ignore[call-overload]
            content = Path(path).read_bytes()
            if hashlib.sha256(content).hexdigest() == _DIGESTS[name]:
                return content
    raise InputError(
        f"Cannot load the encoder {_REPOSITORY}. Connect to the internet once to download it."
    )
