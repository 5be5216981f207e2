// Writes each paper's tags, and their names for Browser.
UNWIND $rows AS row
MATCH (p:Paper {id: row.id})
SET p.tags = row.names
WITH p, row
UNWIND range(0, size(row.concepts) - 1) AS place
MATCH (c) WHERE elementId(c) = row.concepts[place]
CREATE (p)-[:TAGGED {score: row.scores[place]}]->(c)
