// The children of each concept in its thesaurus.
MATCH (child)-[:BROADER]->(parent)
RETURN parent.id AS target, collect(child.id) AS sources
