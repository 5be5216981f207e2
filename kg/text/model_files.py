"""Finds a pretrained model's files, whole, and downloads what is missing or damaged."""

import errno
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
_DISK_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EROFS, errno.EACCES)


def model_folder(name: str) -> Path:
    """Return the files of a folder or of a model on the hub. A whole copy needs no network."""
    if Path(name).is_absolute() or Path(name).is_dir():
        if fault := _fault(Path(name)):
            raise InputError(f"Cannot load the encoder {name}: {fault}.")
        return Path(name)
    hub_ids = [name] if "/" in name else [f"sentence-transformers/{name}", name]
    # The hub's errors, and those of the HTTP library under it, have no common base.
    for hub_id in hub_ids:
        with suppress(Exception):
            folder = _snapshot(hub_id, local_files_only=True)
            if not _fault(folder) and all((folder / file).exists() for file in _OPTIONAL):
                return folder
    failure: Exception | str = ""
    for hub_id in hub_ids:
        try:
            if _fault(folder := _snapshot(hub_id)):
                folder = _snapshot(hub_id, force_download=True)
            if not (failure := _fault(folder)):
                return folder
        except Exception as error:
            failure = error
    raise download_error(name, failure)


def download_error(name: str, failure: BaseException | str) -> InputError:
    """Return an error that names the first cause of a failed download, and what to do about it."""
    chain: list[Any] = [failure]
    while cause := getattr(chain[-1], "__cause__", None):
        chain.append(cause)
    answers = [each.response for each in chain if getattr(each, "response", None) is not None]
    reason = str(chain[-1]).strip().partition("\n")[0].rstrip(".")
    advice = "Run the command again when that is mended"
    if answers:
        reason = f"the hub answers with HTTP status {answers[-1].status_code}"
        advice = "Check its name, and any proxy, HF_ENDPOINT or HF_TOKEN that you have set"
    elif any(kind in type(each).__name__ for each in chain for kind in ("Connect", "Offline")):
        advice = "Connect to the internet once, or see docs/install.md for proxies and copies"
    elif isinstance(chain[-1], OSError) and chain[-1].errno in _DISK_ERRORS:
        advice = "Make room in the hub's cache, or name another folder for it in HF_HOME"
    return InputError(f"Cannot load the encoder {name}: {reason}. {advice}.")


def fingerprint(folder: Path) -> str:
    """Hash the model's content, so that what was cached for another edition of it is not used."""
    files = sorted(file for kind in (*_SETTINGS, *_WEIGHTS) for file in folder.rglob(kind))
    digests = (_digest(file, file.stat().st_mtime_ns) for file in files)
    return hashlib.sha256(b"".join(digests)).hexdigest()[:24]


def lasting_name(name: str) -> str:
    """Name a folder by its full path, since a later command may run somewhere else."""
    folder = Path(name).expanduser()
    return str(folder.resolve()) if name and folder.is_dir() else name


def _snapshot(hub_id: str, **how: bool) -> Path:
    from huggingface_hub import snapshot_download
    from huggingface_hub.utils.tqdm import disable_progress_bars

    with disable_progress_bars():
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
