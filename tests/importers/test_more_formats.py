"""One invented paper in the formats of reference managers and services, and small ontologies."""

import json

import pytest

from kg.importers.records import MESH, Skipped
from kg.text.people import name_parts

PAPERS = {
    "endnote.xml": """<?xml version="1.0" encoding="UTF-8"?><xml><records>
<record><rec-number>4</rec-number><ref-type name="Journal Article">17</ref-type>
<contributors><authors><author><style face="normal">Rook, Ann</style></author>
<author>Wrén, Bo</author></authors><secondary-authors><author>Lark, Cy</author></secondary-authors>
</contributors><titles><title><style>Kelp </style><style face="italic">beds</style></title>
<secondary-title>Sea Notes</secondary-title></titles><dates><year>2019</year></dates>
<electronic-resource-num>10.1234/kelp</electronic-resource-num><abstract>They grew.</abstract>
</record></records></xml>""",
    "endnote.enw": "%0 Journal Article\n%T Kelp beds\n%A Rook, Ann\n%A Wrén, Bo\n%J Sea Notes\n"
    "%D 2019\n%X They\ngrew.\n%R 10.1234/kelp\n",
    "refworks.txt": "RT Journal Article\nSR Electronic(1)\nA1 Rook,Ann\nA1 Wrén,Bo\nT1 Kelp beds\n"
    "JF Sea Notes\nYR 2019\nAB They grew.\nDO 10.1234/kelp\n",
    "eric.nbib": "OWN - ERIC\nTI  - Kelp beds\nAU  - Rook, Ann\nAU  - Wrén, Bo\nJT  - Sea Notes\n"
    "OID - EJ1\nDP  - Mar 2019\nAID - https://doi.org/10.1234/kelp\nAB  - They\n      grew.\n",
    "arxiv.json": json.dumps(
        {
            "id": "1901.00001",
            "authors": "Ann Rook and Bo Wr\\'en",
            "title": "Kelp\n  beds",
            "journal-ref": "Sea Notes 7 (2020) 11",
            "doi": "10.1234/kelp",
            "abstract": "  They\ngrew.\n",
            "versions": [{"created": "Tue, 1 Jan 2019 10:00:00 GMT"}],
            "update_date": "2022-05-01",
        }
    ),
    "europe-pmc.json": """{"hitCount": 1, "resultList": {"result": [{"id": "7", "pmid": "7",
"doi": "10.1234/kelp", "title": "Kelp beds", "authorString": "Rook A, Wrén B.", "pubYear": "2019",
"journalInfo": {"journal": {"title": "Sea Notes"}}, "abstractText": "<p>They grew.</p>"}]}}""",
    "dblp.json": """{"result": {"hits": {"hit": [{"@id": "1", "info": {"authors": {"author":
[{"@pid": "1/1", "text": "Ann Rook 0002"}, {"@pid": "1/2", "text": "Bo Wr&eacute;n"}]},
"title": "Kelp beds.", "venue": "Sea Notes", "year": "2019", "doi": "10.1234/KELP"}}]}}}""",
    "oai.xml": """<?xml version="1.0"?><OAI-PMH><ListRecords><record><header>
<identifier>oai:example.org:1</identifier></header><metadata><oai_dc:dc>
<dc:title>Kelp beds</dc:title><dc:creator>Rook, Ann</dc:creator><dc:creator>Wrén, Bo</dc:creator>
<dc:date>2024-02-01T10:00:00Z</dc:date><dc:date>2019</dc:date><dc:description>9 p.</dc:description>
<dc:description>They grew.</dc:description><dc:relation>https://doi.org/10.1234/other</dc:relation>
<dc:identifier>https://doi.org/10.1234/kelp</dc:identifier>
<dc:source>Sea Notes; Vol. 7 No. 2 (2019); 11-19</dc:source>
</oai_dc:dc></metadata></record></ListRecords></OAI-PMH>""",
}


@pytest.mark.parametrize("name", PAPERS)
def test_the_same_paper_in_each_format(read, name):
    [paper] = read(PAPERS[name])
    assert (paper.title, paper.year, paper.venue.name) == ("Kelp beds", 2019, "Sea Notes")
    assert paper.ids["doi"] == "doi:10.1234/kelp"
    assert paper.abstract == ("" if name == "dblp.json" else "They grew.")
    assert [name_parts(author.name)[0] for author in paper.authors] == ["Rook", "Wrén"]


@pytest.mark.parametrize("name", ["endnote.enw", "refworks.txt", "eric.nbib"])
def test_tagged_records_follow_each_other(read, name):
    second = PAPERS[name].replace("Kelp beds", "Tides")
    assert [paper.title for paper in read(f"{PAPERS[name]}\n{second}")] == ["Kelp beds", "Tides"]


def test_a_deleted_oai_record_is_skipped(read):
    deleted = '<record><header status="deleted"/></record></ListRecords>'
    assert isinstance(read(PAPERS["oai.xml"].replace("</ListRecords>", deleted))[1], Skipped)


OBO = "http://purl.obolibrary.org/obo/SEA_"
PREFIXES = f"""@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix m: <{MESH}> .
@prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix v: <{MESH}vocab#> . @prefix s: <{OBO}> .
"""
VOCABULARIES = {
    "mesh.xml": """<?xml version="1.0"?><DescriptorRecordSet>
<DescriptorRecord><DescriptorUI>D2</DescriptorUI><DescriptorName><String>Kelp</String>
</DescriptorName><TreeNumberList><TreeNumber>B01.7</TreeNumber></TreeNumberList><ConceptList>
<Concept PreferredConceptYN="Y"><ScopeNote>A weed.</ScopeNote><TermList>
<Term><String>Kelp</String></Term><Term><String>Tangle</String></Term>
<Term IsPermutedTermYN="Y"><String>Tangles</String></Term></TermList></Concept></ConceptList>
</DescriptorRecord><DescriptorRecord><DescriptorUI>D1</DescriptorUI><DescriptorName>
<String>Algae</String></DescriptorName><TreeNumberList><TreeNumber>B01</TreeNumber></TreeNumberList>
</DescriptorRecord></DescriptorRecordSet>""",
    "mesh.ttl": PREFIXES
    + """m:D2 a v:TopicalDescriptor ; rdfs:label "Kelp"@en ; v:broaderDescriptor m:D1 ;
  v:preferredConcept m:M2 . m:M2 a v:Concept ; rdfs:label "Kelp"@en ; v:scopeNote "A weed."@en ;
  v:term m:T2 . m:T2 a v:Term ; v:prefLabel "Tangle"@en .
m:D1 a v:TopicalDescriptor ; rdfs:label "Algae"@en .
m:Q1 a v:Qualifier ; rdfs:label "growth"@en .""",
    "classes.ttl": PREFIXES
    + """s:2 a owl:Class ; rdfs:label "Kelp" ; rdfs:comment "A weed." ;
  <http://www.geneontology.org/formats/oboInOwl#hasExactSynonym> "Tangle" ;
  rdfs:subClassOf s:1, [ a owl:Restriction ; owl:onProperty s:in ] .
s:1 a owl:Class ; rdfs:label "Algae" ; rdfs:subClassOf owl:Thing .
s:in a owl:ObjectProperty ; rdfs:label "grows in" .""",
    "terms.obo": 'format-version: 1.2\n\n[Term]\nid: SEA:2\nname: Kelp\ndef: "A weed." [X:1]\n'
    'synonym: "Tangle" EXACT []\nsynonym: "Weed" BROAD []\nis_a: SEA:1 {source="X"} ! Algae\n\n'
    "[Typedef]\nid: in\nname: grows in\n\n[Term]\nid: SEA:1\nname: Algae\n",
}


@pytest.mark.parametrize("name", VOCABULARIES)
def test_the_same_two_concepts_in_each_format(read, name):
    algae, kelp = sorted(read(VOCABULARIES[name]), key=lambda concept: concept.name)
    assert (algae.name, algae.broader) == ("Algae", ())
    assert (kelp.name, kelp.synonyms, kelp.definition) == ("Kelp", ("Tangle",), "A weed.")
    assert kelp.broader == (algae.id,) and kelp.id in (f"{MESH}D2", f"{OBO}2")
