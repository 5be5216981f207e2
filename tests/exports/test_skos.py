import io

import pyoxigraph

from kg.api.importing import import_files
from kg.exports import skos

THESAURUS = """@prefix : <http://example.org/> . @prefix dct: <http://purl.org/dc/terms/> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
:all a skos:ConceptScheme; skos:hasTopConcept :algae; dct:publisher [ dct:title "Sandby" ] .
:algae a skos:Concept; skos:inScheme :all; xl:prefLabel :label; skos:prefLabel "Algae"@en;
  skos:narrower :kelp, <http://example.net/diatoms> .
:label a xl:Label; xl:literalForm "Algae"@en; dct:created "1999" .
:kelp a skos:Concept; skos:inScheme :all; skos:prefLabel "Kelp"@en;
  skos:broader :algae, <http://example.net/seaweed>;
  skos:changeNote [ dct:creator [ dct:title "Bo" ]; dct:date "2001" ] .
:sizes a skos:OrderedCollection; skos:memberList ( :kelp :algae ) .
<http://example.org/> dct:license <http://example.net/free> .
"""


def triples(turtle):
    dataset = pyoxigraph.Dataset(pyoxigraph.parse(turtle, pyoxigraph.RdfFormat.TURTLE))
    dataset.canonicalize(pyoxigraph.CanonicalizationAlgorithm.UNSTABLE)
    return set(map(str, dataset))


def test_an_export_gives_back_every_triple(workspace, tmp_path):
    (path := tmp_path / "algae.ttl").write_text(THESAURUS)
    import_files(workspace, [path])
    skos.write(workspace, exported := io.BytesIO())
    assert triples(exported.getvalue()) == triples(THESAURUS)
