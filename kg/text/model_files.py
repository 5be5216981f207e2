"""Finds a pretrained model's files, whole, and downloads what is missing or damaged."""

import hashlib
import json
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from safetensors import SafetensorError, safe_open

from kg.errors import InputError

DEFAULT_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_REVISIONS = {
    DEFAULT_ENCODER: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    MULTILINGUAL_ENCODER: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
}
_SETTINGS = ("*.json", "*.txt", "*.model")
_WEIGHTS = ("*.safetensors", "pytorch_model.bin")
_TOKENIZERS = ("tokenizer.json", "vocab.txt", "vocab.json", "*.model")
# Without these a model loads all the same, but pools or cuts its texts otherwise.
_OPTIONAL = ("modules.json", "sentence_bert_config.json", "tokenizer_config.json")


def model_folder(name: str) -> Path:
    """`name` is a folder, or a model on the hub. One that is here and whole needs no network."""
    if Path(name).is_absolute() or Path(name).is_dir():
        if fault := _fault(Path(name)):
            raise InputError(f"Cannot load the encoder {name}: {fault}.")
        return Path(name)
    hub_ids = [name] if "/" in name else [f"sentence-transformers/{name}", name]
    for hub_id in hub_ids:
        folder = _snapshot(hub_id, local_files_only=True)
        if folder and not _fault(folder) and all((folder / file).exists() for file in _OPTIONAL):
            return folder
    for hub_id in hub_ids:
        folder = _snapshot(hub_id)
        if folder and _fault(folder):
            folder = _snapshot(hub_id, force_download=True)
        if folder and not _fault(folder):
            return folder
    raise InputError(
        f"Cannot load the encoder {name}. Connect to the internet once to download it, or name a "
        "folder that holds a sentence-transformers model."
    )


def fingerprint(folder: Path) -> str:
    """Of the model's content, so that what was cached for another edition of it is not used."""
    files = sorted(file for kind in (*_SETTINGS, *_WEIGHTS) for file in folder.rglob(kind))
    digests = (_digest(file, file.stat().st_mtime_ns) for file in files)
    return hashlib.sha256(b"".join(digests)).hexdigest()[:24]


def lasting_name(name: str) -> str:
    """A folder by its full path, since a later command may run somewhere else."""
    folder = Path(name).expanduser()
    return str(folder.resolve()) if name and folder.is_dir() else name


def _snapshot(hub_id: str, **how: bool) -> Path | None:
    from huggingface_hub import snapshot_download
    from huggingface_hub.utils.tqdm import disable_progress_bars

    folder = None
    # Its errors, and those of the HTTP library under it, have no common base.
    with suppress(Exception), disable_progress_bars():
        for weights in _WEIGHTS:
            wanted = {"allow_patterns": [*_SETTINGS, weights], "revision": _REVISIONS.get(hub_id)}
            folder = Path(snapshot_download(hub_id, **wanted, **how))  # type: ignore[call-overload]
            if any(folder.rglob(weights)):
                break
    return folder


def _fault(folder: Path) -> str:
    for part, kinds in (("weights", _WEIGHTS), ("tokenizer", _TOKENIZERS)):
        if not any(file.is_file() for kind in kinds for file in folder.rglob(kind)):
            return f"it has no {part}"
    for file in (*folder.rglob("*.json"), *folder.rglob("*.safetensors")):
        try:
            content: Any = (
                json.loads(file.read_bytes()) if file.suffix == ".json" else safe_open(file, "np")
            )
        except (OSError, ValueError, SafetensorError):
            return f"{file.name} is damaged"
        for module in content if file.name == "modules.json" else ():
            is_set_up = (file.parent / module["path"] / "config.json").exists()
            if module["type"].endswith(("Transformer", "Pooling", "Dense")) and not is_set_up:
                return f"{Path(module['path'], 'config.json')} is missing"
    return ""


@cache
def _digest(path: Path, _written: int) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()
