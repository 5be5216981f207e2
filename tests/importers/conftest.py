import pytest

from kg.importers.inputs import ReadOptions, find_inputs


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

    def read(content=None, **options):
        path = tmp_path if content is None else write(content)
        return [
            item for each in find_inputs([path], ReadOptions(**options)) for item in each.read()
        ]

    return read
