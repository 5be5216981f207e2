"""Random corrections of every kind, with undos, rebuilds and reloads, against a simple model."""

import json
import os
import random
from collections import defaultdict

import pytest

from kg.api.backup import backup, restore
from kg.api.corrections import correct, list_corrections, load_corrections, undo_correction
from kg.api.hierarchy import build_hierarchy
from kg.api.importing import import_files, remove_files
from kg.api.query import query
from kg.api.tagging import tag
from kg.api.themes import build_themes
from kg.errors import InputError
from kg.workspace import Workspace

FIELDS = {
    "kelp forest": ("sea urchin", "rocky reef"),
    "soil carbon": ("cover crop", "wheat yield"),
    "urban traffic": ("bus lane", "parking fee"),
}
CONCEPTS = [*FIELDS, *(term for terms in FIELDS.values() for term in terms)]
PEOPLE = ["Rookwood, Ann", "Wrenfield, Bo", "Larkspur, Cy"]
ORCIDS = ["0000-0002-1825-0097", "0000-0001-5109-3700", "0000-0002-1694-233X"]
TOWNS = ["Sandby", "Loamton", "Tramwell"]
LABELS = {"theme": "Theme", "author": "Author", "institution": "Institution", "venue": "Venue"}
SIZES = (14, 10, 8)
PAPERS = [(field, n) for field, size in enumerate(SIZES) for n in range(size)]
NODES = """MATCH (n:Concept|Paper|Theme|Subtheme|Author|Institution|Venue)
    RETURN labels(n) AS labels, n.id AS id, n.name AS name, n.synonyms AS synonyms, n.tags AS tags,
           n.reviewed AS reviewed, n.level AS level, n.parents AS parents,
           COLLECT { MATCH (n)-[r]->(m) WHERE NOT type(r) STARTS WITH 'HAD'
                     RETURN [type(r), m.id, r.score] AS edge ORDER BY edge } AS edges
    ORDER BY labels, id"""


def doi(paper):
    return "10.5555/{}.{}".format(*paper)


def record(paper, vendor):
    """The second vendor has other ids and shorter names. Each first paper has another spelling."""
    (field, n), (topic, terms) = paper, [*FIELDS.items()][paper[0]]
    name = PEOPLE[field] if vendor == "a" else PEOPLE[field].split(", ")[0] + f" {'ABC'[field]}."
    place = ("University of " if n else "Univ ") + TOWNS[field]
    return {
        "id": f"{vendor}{field}-{n}",
        "doi": doi(paper),
        "title": f"The {topic} and its {terms[n % 2]} at site {100 * field + n}",
        "abstract": f"The {topic} depends on the {terms[n % 2]} and on the {terms[1 - n % 2]}.",
        "year": 2000 + n,
        "venue": "The " * (not n) + f"{TOWNS[field]} Notes",
        "authors": [{"name": name, "orcid": ORCIDS[field], "institutions": [{"name": place}]}],
    }


class User:
    """The model is `decided`. An author, institution, venue or theme is the number of its field."""

    def __init__(self, workspace, folder, seed):
        self.workspace, self.folder, self.chance = workspace, folder, random.Random(seed)
        self.decided, self.vendor, self.names = {}, "a", iter(range(1000))
        words = folder / "words.tsv"
        words.write_text("".join(f"<urn:{n}>\t{name}\n" for n, name in enumerate(CONCEPTS)))
        twin = {field: record((2, 5), "a")[field] for field in ("doi", "title")} | {"id": "twin"}
        (folder / "twin.jsonl").write_text(json.dumps(twin) + "\n")
        import_files(workspace, [words, self.export(), folder / "twin.jsonl"])
        self.rebuild()

    def export(self):
        path = self.folder / f"{self.vendor}.jsonl"
        path.write_text("".join(json.dumps(record(p, self.vendor)) + "\n" for p in PAPERS))
        return path

    def ask(self, text):
        return json.loads(query(self.workspace, text).to_json(orient="records"))

    def replay(self, kind):
        """Return where each merged thing has gone, the given names, and the parts split off."""
        final, names, parts = {}, {}, set()
        for own_kind, action, thing, value in self.decided.values():
            if own_kind == kind and action == "merge":
                source, target = (final.get(each, each) for each in (thing, value))
                final = {old: target if new == source else new for old, new in final.items()}
                final |= {source: target} if source != target else {}
            elif own_kind == kind and action == "rename":
                names[thing] = value
            elif own_kind == kind and action == "split":
                parts.add(thing)
        return final, names, parts

    def node_of(self, kind, paper):
        """Return the id and name of the thing that a paper is linked to."""
        [row] = self.ask(
            f"MATCH (:Paper {{doi: '{doi(paper)}'}})--(n:{LABELS[kind]}) "
            "RETURN n.id AS id, n.name AS name"
        )
        return row

    def on_thing(self, kind, action):
        final, _, parts = self.replay(kind)
        leaders = [field for field in range(3) if field not in final]
        thing, other = self.chance.sample(leaders * 2, 2)
        ids = [self.node_of(kind, (field, 1))["id"] for field in (thing, other)]
        if action == "rename":
            name = f"Name {next(self.names)}"
            return (kind, action, thing, name), (action, ids[0]), {"value": name, "kind": kind}
        if action == "merge" and thing != other:
            return (kind, action, thing, other), (action, ids[0]), {"value": ids[1], "kind": kind}
        if action == "split" and (field := self.chance.randrange(3)) not in parts:
            town, papers = TOWNS[field], {"paper": doi((field, 0))} if kind == "author" else {}
            given = {"institution": f"Univ {town}", "venue": f"The {town} Notes"}.get(kind)
            given = given or self.node_of(kind, (field, 0))["id"]
            return (kind, action, field, None), (action, given), {"kind": kind} | papers
        return None

    def on_paper(self, action):
        """The papers 2 to 4 of a field may be merged, so the model's things stay as they are."""
        field, final = self.chance.randrange(3), self.replay("paper")[0]
        free = [(field, n) for n in (2, 3, 4) if (field, n) not in final]
        thing, other = self.chance.sample(free * 2, 2)
        if action == "merge" and thing != other:
            options = {"value": doi(other), "kind": "paper"}
            return ("paper", action, thing, other), (action, doi(thing)), options
        if action == "split" and not self.replay("paper")[2]:
            return ("paper", action, "twin", None), (action, "twin"), {"kind": "paper"}
        if action in ("accept", "reject"):
            concept = self.chance.randrange(3, 6)
            return (
                ("tag", action, thing, concept),
                (action, f"urn:{concept}"),
                {"paper": doi(thing)},
            )
        return action == "finish" and (
            ("tag", action, thing, None),
            (action,),
            {"paper": doi(thing)},
        )

    def on_concept(self, action):
        """Tags are judged with the concepts 3 to 5, and these corrections take the others."""
        final = self.replay("concept")[0]
        free = [n for n in (0, 1, 2, 6, 7, 8) if n not in final and n not in self.rejected()]
        thing, other = self.chance.sample(free * 2, 2) if free else (0, 0)
        if thing == other:
            return None
        value = {"rename": f"Name {next(self.names)}", "merge": other}.get(action)
        options = {"rename": {"value": value}, "merge": {"value": f"urn:{other}"}}
        options |= {"accept": {}, "reject": {}}
        if action in options:
            return ("concept", action, thing, value), (action, f"urn:{thing}"), options[action]
        action = self.chance.choice(["accept", "reject"])
        return ("edge", action, thing, other), (action, f"urn:{thing}"), {"parent": f"urn:{other}"}

    def rejected(self):
        return {
            t for kind, act, t, _ in self.decided.values() if (kind, act) == ("concept", "reject")
        }

    def correct(self, kind, action):
        """Make a correction. Undoing it gives the graph before, and undoing that the one after."""
        if kind in LABELS:
            asked = self.on_thing(kind, action)
        else:
            asked = self.on_paper(action) if kind == "paper" else self.on_concept(action)
        if not asked:
            return
        before = self.ask(NODES)
        try:
            [key] = correct(self.workspace, *asked[1], **asked[2])["key"]
        except InputError as error:
            assert asked[0][0] == "edge" and "already" in str(error)
            return
        after = self.ask(NODES)
        undo_correction(self.workspace, key)
        assert self.ask(NODES) == before, asked
        undo = list_corrections(self.workspace, history=True)["key"].iloc[-1]
        undo_correction(self.workspace, undo)
        assert self.ask(NODES) == after, asked
        self.decided[key] = asked[0]

    def undo(self):
        if self.decided:
            del self.decided[key := self.chance.choice([*self.decided])]
            undo_correction(self.workspace, key)

    def rebuild(self):
        tag(self.workspace)
        build_hierarchy(self.workspace)
        build_themes(self.workspace, count=3, seed=self.chance.randrange(9))

    def change_vendor(self):
        remove_files(self.workspace, [self.export()])
        self.vendor = "ab"[self.vendor == "a"]
        import_files(self.workspace, [self.export()])
        self.rebuild()

    def reload(self):
        """Save the list, undo all of it, number the themes anew, and load it."""
        listed = list_corrections(self.workspace)
        listed.to_csv(self.folder / "list.csv", index=False)
        for key in listed["key"]:
            undo_correction(self.workspace, key)
        build_themes(self.workspace, count=5)
        self.rebuild()
        keys = load_corrections(self.workspace, self.folder / "list.csv")["key"]
        self.decided = dict(zip(keys, self.decided.values(), strict=True))

    def check(self):
        assert list(list_corrections(self.workspace)["key"]) == [*self.decided]
        merged, _, split_off = self.replay("paper")
        rows = self.ask(
            "MATCH (p:Paper) RETURN [p.id] + coalesce(p.aliases, []) AS ids, "
            "p.reviewed AS finished, "
            "[(p)-[t:TAGGED]->(c) | [c.id, t.score]] AS tags, "
            "[(p)--(n:Theme|Author|Institution|Venue) | [labels(n)[0], n.id, n.name]] AS things"
        )
        papers = {
            p: next(row for row in rows if record(p, self.vendor)["id"] in row["ids"])
            for p in PAPERS
        }
        assert len(rows) == len(PAPERS) - len(merged) + len(split_off)
        assert all(papers[source] is papers[target] for source, target in merged.items())
        for kind, label in LABELS.items():
            final, names, parts = self.replay(kind)
            expected, found = defaultdict(set), defaultdict(set)
            for field, n in PAPERS:
                [node] = [
                    (id, name) for own, id, name in papers[field, n]["things"] if own == label
                ]
                is_part = not n and field in parts
                leader = final.get(field, field)
                expected[(field, n) if is_part else leader].add((field, n))
                found[node].add((field, n))
                if is_part or leader not in names:
                    assert not node[1].startswith("Name ")
                else:
                    assert node[1] == names[leader]
                if kind != "theme" and not is_part and leader not in names:
                    assert (PEOPLE if kind == "author" else TOWNS)[leader][:6] in node[1]
            assert sorted(map(sorted, found.values())) == sorted(map(sorted, expected.values()))
        self.check_concepts(papers, merged)

    def check_concepts(self, papers, merged):
        final, names, _ = self.replay("concept")
        gone = {*final, *self.rejected()}
        shown = {f"urn:{n}": names.get(n, name) for n, name in enumerate(CONCEPTS) if n not in gone}
        rows = self.ask("MATCH (c:Concept) RETURN c.id AS id, c.name AS name")
        assert {row["id"]: row["name"] for row in rows} == shown
        judged = defaultdict(dict)
        for kind, action, paper, concept in self.decided.values():
            if kind == "tag":
                judged[merged.get(paper, paper)][f"urn:{concept}"] = action
        for paper in (paper for paper in PAPERS if paper not in merged):
            tags, actions = dict(papers[paper]["tags"]), judged[paper]
            accepted = {concept for concept, action in actions.items() if action == "accept"}
            assert bool(papers[paper]["finished"]) == ("finish" in actions.values())
            assert tags.keys() & actions.keys() == accepted and tags.keys() <= shown.keys()
            assert not papers[paper]["finished"] or tags.keys() == accepted

    def act(self, *others):
        """Do every act once, and undo a third as often, in a random order."""
        acts = [(kind, action) for kind in LABELS for action in ("merge", "rename", "split")]
        acts.remove(("theme", "split"))
        acts += [("paper", action) for action in ("merge", "merge", "accept", "reject", "finish")]
        acts += [("paper", "split"), ("concept", "accept")]
        acts += [("concept", action) for action in ("rename", "rename", "merge", "reject", "edge")]
        steps = [lambda act=act: self.correct(*act) for act in acts] + [self.undo] * 7 + [*others]
        for step in self.chance.sample(steps, len(steps)):
            step()
            self.check()


@pytest.fixture
def homes(tmp_path, monkeypatch):
    """Two workspaces with servers of their own, since a backup stops the server."""
    monkeypatch.delenv("NEO4J_URI", raising=False)
    with Workspace(tmp_path / "first") as first, Workspace(tmp_path / "second") as second:
        yield first, second
    for process in filter(None, (first.server.process(), second.server.process())):
        process.kill()


def test_no_correction_changes_its_object(homes, tmp_path):
    user = User(homes[0], tmp_path, seed=int(os.environ.get("KG_TEST_SEED", 0)))
    user.act(user.rebuild)
    before = user.ask(NODES)
    backup(homes[0], tmp_path / "backup.zip")
    restore(homes[1], tmp_path / "backup.zip")
    user.workspace = homes[1]
    assert user.ask(NODES) == before
    for step in (user.change_vendor, user.reload):
        step()
        user.check()
    while user.decided:
        user.undo()
        user.check()
