// Some authors in a given order, each with their main institution and its spellings.
UNWIND range(0, size($ids) - 1) AS place
MATCH (a:Author {id: $ids[place]}) USING INDEX a:Author(id)
WITH place, a, [(a)-[:AFFILIATED_WITH]->(i) | i] AS employers
WITH place, a, employers, coalesce(a.institution, employers[0].name) AS institution
RETURN a.id AS author, coalesce(a.name, a.id) AS name, institution, a.orcid AS orcid, coalesce(a.aliases, []) AS aliases,
       [name IN [institution] + coalesce(head([i IN employers WHERE i.name = institution | i.synonyms]), []) WHERE name IS NOT NULL] AS spellings
ORDER BY place
