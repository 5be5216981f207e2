import numpy as np
import pytest

from kg.errors import InputError
from kg.text.encoder import Encoder


def test_related_names_lie_close_and_come_back_from_the_cache(tmp_path):
    names = ["kidney disease", "renal failure", "exchange rate", "kidney disease"]
    vectors = Encoder(cache_dir=tmp_path).encode(names)
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-5)
    assert vectors[0] @ vectors[1] > vectors[0] @ vectors[2] + 0.3

    later = Encoder(cache_dir=tmp_path)
    assert np.array_equal(later.encode(names[::-1]), vectors[::-1])
    assert "model" not in vars(later)


@pytest.mark.parametrize("command", ["discover", "tag", "build-hierarchy", "embed"])
def test_a_folder_is_remembered_by_its_full_path(workspace, cli, tmp_path, monkeypatch, command):
    (tmp_path / "model").mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("kg.stages.runner._train", lambda job: job.options.encoder)
    assert cli(command, "--encoder", "model").out.strip() == str(tmp_path.resolve() / "model")


def test_a_folder_without_a_model_is_named(tmp_path):
    with pytest.raises(InputError, match="Cannot load the encoder"):
        Encoder(str(tmp_path)).encode(["tax"])
