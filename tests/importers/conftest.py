import pytest

from kg.importers.inputs import ReadOptions, find_inputs
from kg.importers.records import Unused


@pytest.fixture
def write(tmp_path):
    def write(content, name="export"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def read(write, tmp_path):
    """All items of a file with this content or, given none, of the files written so far."""

    def read(content=None, unused=False, **options):
        path = tmp_path if content is None else write(content)
        inputs = find_inputs([path], ReadOptions(**options))
        return [i for each in inputs for i in each.read() if unused or not isinstance(i, Unused)]

    return read
