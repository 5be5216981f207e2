// The concepts that a vocabulary or a record calls places. Z01 is MeSH's branch of them.
MATCH (c:Concept)
WHERE c._is_place OR (c.id CONTAINS '/mesh/' AND any(number IN c.notations WHERE number STARTS WITH 'Z01'))
RETURN c.id AS id
UNION
MATCH (p:Paper) WHERE p._places IS NOT NULL
UNWIND p._places AS id
RETURN id
