// The claims of these papers, if any paper in the graph has references.
MATCH (any:Paper) WHERE coalesce(any._references, any._cited_keys) IS NOT NULL
WITH any LIMIT 1
UNWIND $ids AS id
MATCH (p:Paper {id: id})
RETURN p.id AS id, p._claims AS claims
