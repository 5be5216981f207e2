import errno
import json
import os
import shutil
import threading
from functools import partial
from http.server import BaseHTTPRequestHandler, HTTPServer

import huggingface_hub
import numpy as np
import pytest
from safetensors.numpy import load_file, save_file

from kg.errors import InputError
from kg.support.caches import cached_arrays
from kg.support.device import best_device
from kg.text import onnx_model
from kg.text.encoder import Encoder
from kg.text.model_files import DEFAULT_ENCODER, fingerprint, model_folder
from kg.text.paper_vectors import PaperEncoder, abridged
from tests.hierarchy.graphs import add_broader, add_sky_and_earth


def test_related_names_lie_close_and_come_back_from_the_cache(tmp_path):
    names = ["kidney disease", "renal failure", "exchange rate", "kidney disease"]
    vectors = Encoder(cache_dir=tmp_path).encode(names)
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-5)
    assert vectors[0] @ vectors[1] > vectors[0] @ vectors[2] + 0.3

    later = Encoder(cache_dir=tmp_path)
    assert np.array_equal(later.encode(names[::-1]), vectors[::-1])
    assert "model" not in vars(later)


def test_a_long_abstract_is_read_without_its_function_words_and_keeps_its_meaning():
    title = "The uptake of uranium by the roots of 3 grasses. "
    sentence = "We found that the roots took up 12.5 mg of it in the first of the {} trials. "
    assert abridged(title + sentence) == title + sentence
    text = title + "".join(map(sentence.format, ["pot", "field", "soil", "ash", "clay", "sand"]))
    assert abridged(text).startswith(title + "We found that the roots")
    assert abridged(text).endswith(". found roots took up mg first sand trials .")
    assert len(abridged(text * 1000).split()) < 110
    whole = Encoder(build="quick").encode([text, "Monetary policy and exchange rates"])
    near, far = whole @ PaperEncoder(DEFAULT_ENCODER, None).encode([text])[0]
    assert near > 0.9 > 0.2 > far


@pytest.mark.parametrize("command", ["discover", "tag", "build-hierarchy", "embed"])
def test_a_folder_is_remembered_by_its_full_path(workspace, cli, tmp_path, monkeypatch, command):
    (tmp_path / "model").mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("kg.stages.runner._train", lambda job: job.options.encoder)
    assert cli(command, "--encoder", "model").out.strip() == str(tmp_path.resolve() / "model")


def test_a_folder_without_a_model_is_named(tmp_path):
    with pytest.raises(InputError, match="Cannot load the encoder"):
        Encoder(str(tmp_path)).encode(["tax"])


@pytest.fixture
def copy(tmp_path):
    """The default encoder, in a folder that a test may damage."""
    return shutil.copytree(model_folder(DEFAULT_ENCODER), tmp_path / "model")


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (["tokenizer.json", "vocab.txt"], "no tokenizer"),
        (["model.safetensors"], "no weights"),
        (["1_Pooling/config.json"], "config.json is missing"),
    ],
)
def test_a_model_that_lacks_a_part_is_refused(copy, files, message):
    for file in files:
        (copy / file).unlink()
    with pytest.raises(InputError, match=message):
        Encoder(str(copy)).encode(["tax"])


@pytest.mark.parametrize("damage", ["missing", "cut short"])
def test_a_broken_download_heals(copy, monkeypatch, damage):
    whole, expected = model_folder(DEFAULT_ENCODER), fingerprint(copy)
    if damage == "missing":
        (copy / "sentence_bert_config.json").unlink()
    else:
        os.truncate(copy / "model.safetensors", 10**6)

    def hub(_, revision, allow_patterns, local_files_only=False, force_download=False):
        assert len(revision) == 40
        for file in () if local_files_only else whole.glob("*.*"):
            if force_download or not (copy / file.name).exists():
                shutil.copy(file, copy)
        return copy

    monkeypatch.setattr("huggingface_hub.snapshot_download", hub)
    assert fingerprint(model_folder(DEFAULT_ENCODER)) == expected


@pytest.mark.parametrize(
    "load", [partial(model_folder, "some/model"), onnx_model.tokenizer.__wrapped__]
)
def test_a_failed_download_names_its_cause(load, monkeypatch, tmp_path):
    class Hub(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_error(403)

        do_HEAD = do_GET

    def full_disk(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("time.sleep", lambda seconds: None)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    with HTTPServer(("127.0.0.1", 0), Hub) as hub:
        threading.Thread(target=hub.serve_forever, args=[0.01], daemon=True).start()
        own = {
            "endpoint": f"http://127.0.0.1:{hub.server_port}",
            "cache_dir": tmp_path,
            "token": False,
        }
        for name in ("snapshot_download", "hf_hub_download"):
            monkeypatch.setattr(
                huggingface_hub, name, partial(getattr(huggingface_hub, name), **own)
            )
        with pytest.raises(InputError, match=r"the hub answers with HTTP status 403\. Check"):
            load()
        hub.shutdown()
    with pytest.raises(InputError, match="Connect to the internet"):
        load()
    for name in ("snapshot_download", "hf_hub_download"):
        monkeypatch.setattr(huggingface_hub, name, full_disk)
    with pytest.raises(InputError, match=r"No space left on device\. Make room"):
        load()


def test_a_changed_model_does_not_get_the_old_ones_vectors(copy, tmp_path):
    before = Encoder(str(copy), tmp_path).encode(["tax"])
    weights = load_file(copy / "model.safetensors")
    weights["embeddings.word_embeddings.weight"] *= -1
    save_file(weights, copy / "model.safetensors")
    assert before[0] @ Encoder(str(copy), tmp_path).encode(["tax"])[0] < 0.9


def test_a_damaged_or_unwritable_cache_costs_only_time(tmp_path):
    expected = Encoder(cache_dir=tmp_path).encode(["tax"])
    [cache] = tmp_path.glob("*.sqlite")
    cache.write_bytes(b"not a database" * 100)
    for folder in (tmp_path, cache / "below a file"):
        assert np.array_equal(Encoder(cache_dir=folder).encode(["tax"]), expected)
    for path in (cache, cache / "below a file.npz"):
        assert cached_arrays(path, lambda: [expected])[0] is expected
    assert np.array_equal(cached_arrays(cache, list)[0], expected)


def test_a_gpu_that_torch_cannot_use_is_passed_over(monkeypatch):
    import torch

    def fail(*_, **__):
        raise RuntimeError("CUDA error: no kernel image is available for execution on the device")

    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch, "ones", fail)
    assert best_device.__wrapped__() == "cpu"


@pytest.mark.parametrize("command", [["audit"], ["evaluate", "hierarchy"]])
def test_the_saved_encoder_is_the_one_used(workspace, cli, cypher, command):
    add_sky_and_earth(cypher, source="vocabulary")
    add_broader(cypher, ("quasar", "galaxy"))
    options = json.dumps({"encoder": "/no/such/model"})
    workspace.graph.write("store/begin_stage", name="hierarchy", options=options, is_update=False)
    assert "Cannot load the encoder /no/such/model" in cli(*command).err
