"""A small thesaurus in two languages, and a catalogue that uses it."""

import json
import random

import pymarc

EX = "https://example.org/t/"
HEADINGS = {
    "wage": ("Minimum wage", "Mindestlohn"),
    "youth": ("Youth unemployment", "Jugendarbeitslosigkeit"),
    "union": ("Trade union", "Gewerkschaft"),
    "council": ("Works council", "Betriebsrat"),
    "inflation": ("Inflation", "Geldentwertung"),
    "bank": ("Central bank", "Zentralbank"),
    "wind": ("Wind energy", "Windenergie"),
    "coal": ("Coal mining", "Kohlebergbau"),
    "norway": ("Norway", "Norwegen"),
    "oslo": ("Oslo", "Oslo"),
    "bargaining": ("Collective wage bargaining", "Tarifverhandlung"),
    "plain": ("Bargaining", "Verhandlung"),
}
THESAURUS = f"""@prefix s: <http://www.w3.org/2004/02/skos/core#> . @prefix : <{EX}> .
@prefix dc: <http://purl.org/dc/terms/> .
:scheme a s:ConceptScheme ; dc:title "Economics"@en, "Wirtschaft"@de .
:energy a s:Collection ; s:prefLabel "Energy sources"@en ; s:member :wind, :coal .
:oslo s:broader :norway . :norway s:narrower :oslo .
:wage s:related :union ; s:altLabel "Lohnuntergrenze"@de ; s:hiddenLabel "minimun wage"@en ;
  s:scopeNote "Nur gesetzliche."@de ; s:exactMatch <https://example.org/other/1> ;
  dc:created "2020-01-02"^^<http://www.w3.org/2001/XMLSchema#date> .
:union s:related :wage ; s:definition "Workers who bargain together."@en .
:old a s:Concept ; s:prefLabel "Guild"@en ; dc:isReplacedBy :union ;
  <http://www.w3.org/2002/07/owl#deprecated> true .
""" + "".join(
    f':{id} a s:Concept ; s:inScheme :scheme ; s:prefLabel "{en}"@en, "{de}"@de .\n'
    for id, (en, de) in HEADINGS.items()
)


def indexed(count=150):
    chance = random.Random(0)
    for number in range(count):
        ids = chance.sample([*HEADINGS], 2)
        one, other = (HEADINGS[id][0].lower() for id in ids)
        form = chance.choice(["The effects of {} on {}", "How {} changes with {}", "{} and the {}"])
        subjects = [EX + id for id in ids]
        yield {"id": f"p{number}", "title": form.format(one, other), "subjects": subjects}


def marc(path, titles):
    with path.open("wb") as file:
        for number, title in enumerate(titles):
            record = pymarc.Record(force_utf8=True, leader="00000nam a2200000 a 4500")
            parts = [pymarc.Subfield("a", title)]
            record.add_field(pymarc.Field("001", data=f"{path.stem}{number}"))
            record.add_field(pymarc.Field("003", data="X"))
            record.add_field(pymarc.Field("245", pymarc.Indicators("0", "0"), parts))
            file.write(record.as_marc())
    return path


def write(folder):
    (folder / "words.ttl").write_text(THESAURUS, encoding="utf-8")
    (folder / "papers.jsonl").write_text("\n".join(map(json.dumps, indexed())))
    return folder
