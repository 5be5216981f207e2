"""Arrays inside MessagePack: the large ones with 6 or 8 bits a value, and all of them compressed.

Small arrays come back exactly. So do zeros, and the places of a sparse matrix's entries.
"""

import io
from typing import Any

import numpy as np
import pyarrow as pa
from scipy import sparse

from kg.support.arrays import Array
from kg.support.sparse import Matrix, row_of

_LARGE = 200_000  # values
_WIDE = 64  # columns, from which the rows of an array are vectors
_LEVELS = 127
_VECTOR_LEVELS = 31  # the errors of a vector's many values cancel out


def pack(value: Any) -> Any:
    """Encode an array or a sparse matrix, as a hook for msgspec."""
    if sparse.issparse(value):
        value = value.tocsr().sorted_indices()
        # The steps between sorted columns are small numbers, and compress well.
        packed = {"shape": value.shape, "bounds": _compressed(value.indptr)}
        packed["steps"] = _compressed(np.diff(value.indices, prepend=value.indices.dtype.type(0)))
        if value.nnz < _LARGE:
            return packed | {"values": _compressed(value.data)}
        largest = abs(value).max(axis=1).toarray().ravel().astype(np.float32)
        levels = np.ceil(abs(value.data) / largest.clip(1e-30)[row_of(value)] * _LEVELS - 0.5)
        values = (np.sign(value.data) * levels.clip(1)).astype(np.int8)
        return packed | {"values": _compressed(values), "largest": _compressed(largest)}
    if (
        value.dtype == np.float32
        and value.size >= _LARGE
        and value.shape[1:] >= (_WIDE,)
        and value.ndim == 2
    ):
        largest = np.maximum(value.max(axis=1), -value.min(axis=1))
        scaled = value * (_VECTOR_LEVELS / largest.clip(1e-30))[:, None]
        values = np.rint(scaled, out=scaled).astype(np.int8)
        return {"values": _compressed(values), "largest": _compressed(largest)}
    return {"values": _compressed(value)}


def unpack(kind: Any, saved: Any) -> Any:
    if not isinstance(saved, dict):  # format 1 of the tagger held NumPy's own files
        if kind is Matrix:
            return Matrix(tuple(unpack(np.ndarray, part) for part in saved[:3]), tuple(saved[3]))
        return np.load(io.BytesIO(saved), allow_pickle=False)
    values = _expanded(*saved["values"])
    largest = _expanded(*saved["largest"]) if "largest" in saved else None
    if largest is not None:
        values = values.astype(np.float32)
        values /= _LEVELS if "shape" in saved else _VECTOR_LEVELS
    if "shape" not in saved:
        return values if largest is None else np.multiply(values, largest[:, None], out=values)
    bounds, steps = _expanded(*saved["bounds"]), _expanded(*saved["steps"])
    if largest is not None:
        values *= np.repeat(largest, np.diff(bounds))
    return Matrix((values, steps.cumsum(dtype=steps.dtype), bounds), tuple(saved["shape"]))


def _compressed(array: Array) -> tuple[str, tuple[int, ...], bytes]:
    """Compress all first bytes, then all second ones, and so on: most later ones are zero."""
    planes = np.ascontiguousarray(array).reshape(-1).view(np.uint8).reshape(-1, array.itemsize).T
    return array.dtype.str, array.shape, pa.compress(planes.tobytes(), "zstd", asbytes=True)


def _expanded(dtype: str, shape: list[int], content: bytes) -> Array:
    array = np.empty(shape, dtype)
    planes = np.frombuffer(pa.decompress(content, array.nbytes, "zstd"), np.uint8)
    for place, plane in enumerate(np.split(planes, array.itemsize)):
        array.reshape(-1).view(np.uint8)[place :: array.itemsize] = plane
    return array
