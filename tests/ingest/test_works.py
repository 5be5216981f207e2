"""Cited works as nodes."""

import pytest

from kg.api.importing import import_files, remove_files
from kg.api.query import query
from kg.api.themes import landmarks
from kg.errors import NotReadyError
from kg.graph.connection import Graph

HEADER = "Authors,Title,Year,Source title,Volume,Page start,References,EID\n"
DUNES = "Vane, Tilda, Dunes for sale, Journal of Coastal Management, 52, (2020)"
KELP = "Rook, Ann Mari, Kelp beds, Sea Notes, 4, 2, pp. 11-19, (1990)"


@pytest.fixture
def exports(text_file):
    wos = (
        "FN Clarivate\nVR 1.0\nPT J\nAU Doe, J\nTI Loam\nPY 2021\n"
        "CR Vane T, 2020, J COAST MANAG, V52, DOI 10.1234/v\n"
        "   Rook AM, 1990, SEA NOTES, V4, P11, DOI 10.1234/wrong\nUT WOS:1\nER\nEF\n"
    )
    citing = f'"Low, B.",Snow,2025,Geo,1,1,"{DUNES}; {KELP}",2-s2.0-1\n'
    return [
        text_file("wos.txt", wos),
        text_file("citing.csv", HEADER + citing),
        text_file("kelp.csv", HEADER + '"Rook, A.M.",Kelp beds,1990,Sea Notes,4,11,,2-s2.0-2\n'),
    ]


def ranking(workspace):
    found = landmarks(workspace)
    assert found.to_dict("records") == query(workspace, "landmarks").to_dict("records")
    return found[["work", "cited_by", "in_corpus"]].to_numpy().tolist()


def test_works_follow_imports_and_removals_in_any_order(workspace, exports, snapshot, edges):
    wos, citing, kelp = exports
    import_files(workspace, [wos])
    assert edges("REFERS_TO") == []
    import_files(workspace, [citing])
    assert ranking(workspace) == [["doi:10.1234/v", 2, False], ["doi:10.1234/wrong", 2, False]]
    outside = snapshot()
    import_files(workspace, [kelp])
    assert ranking(workspace) == [["2-s2.0-2", 2, True], ["doi:10.1234/v", 2, False]]
    [dunes] = query(workspace, "landmarks", {"missing": True}).to_dict("records")
    assert dunes["name"] == "Dunes for sale. Journal of Coastal Management, 52"
    whole = snapshot()
    remove_files(workspace, [kelp])
    assert snapshot() == outside
    remove_files(workspace, [wos])
    assert not any(node[0] == "Work" for node in snapshot()[0])
    import_files(workspace, [kelp, wos])
    assert snapshot() == whole


def test_a_work_cited_by_id_needs_two_citers_and_yields_to_its_paper(workspace, jsonl, edges):
    def citing(id):
        record = {"id": id, "title": "On a", "references": ["10.1234/x"]}
        return jsonl(f"{id}.jsonl", record | ({"doi": "10.1234/b"} if id == "b" else {}))

    import_files(workspace, [citing("a")])
    import_files(workspace, [citing("b")])
    assert edges("REFERS_TO") == [("a", "doi:10.1234/x"), ("b", "doi:10.1234/x")]
    bridge = jsonl("bridge.jsonl", {"id": "a", "title": "On a", "doi": "10.1234/b"})
    import_files(workspace, [bridge])
    assert edges("REFERS_TO") == []
    remove_files(workspace, [bridge])
    assert len(edges("REFERS_TO")) == 2
    import_files(workspace, [jsonl("x.jsonl", {"id": "x", "title": "X", "doi": "10.1234/x"})])
    assert (edges("REFERS_TO"), edges("CITES")) == ([], [("a", "x"), ("b", "x")])


def test_linking_that_is_cut_short_or_owed_by_an_upgrade_is_made_up(
    workspace, exports, cypher, monkeypatch
):
    write = Graph.write

    def failing(graph, name, /, **parameters):
        if name == "ingest/write_citations":
            write(graph, name, rows=parameters["rows"][:1])
            raise KeyboardInterrupt
        return write(graph, name, **parameters)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Graph, "write", failing)
        import_files(workspace, exports)
    import_files(workspace, exports[:1])
    expected = [["2-s2.0-2", 2, True], ["doi:10.1234/v", 2, False]]
    assert ranking(workspace) == expected

    cypher("MATCH (w:Work) DETACH DELETE w")
    cypher("MATCH (p:Paper) REMOVE p.reference_count, p._cites_text, p._digest")
    cypher("MATCH (store:KgStore) SET store.outdated = true")
    with pytest.raises(NotReadyError, match="kg run"):
        landmarks(workspace)
    import_files(workspace, exports[:1])
    assert ranking(workspace) == expected
