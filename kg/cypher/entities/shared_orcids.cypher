// Each set of authors who have one ORCID.
MATCH (a:Author) WHERE a.orcid IS NOT NULL AND EXISTS { (a)-[:WROTE]->() }
WITH a.orcid AS orcid, collect(a) AS same WHERE size(same) > 1
RETURN [a IN same | {id: a.id, papers: COUNT { (a)-[:WROTE]->() }}] AS authors
