import pytest


@pytest.fixture
def text_file(tmp_path):
    def write(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def edges(cypher):
    def of(kind):
        query = f"MATCH (a)-[:{kind}]->(b) RETURN coalesce(a.id, a.title), coalesce(b.id, b.title)"
        return sorted(tuple(row.values()) for row in cypher(query))

    return of
