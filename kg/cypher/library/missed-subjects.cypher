// Which sure tags did the indexer of a paper not give, neither as such nor as a narrower heading?
WITH 0.8 AS threshold  // the least score
MATCH (p:Paper)-[tag:TAGGED]->(c:Concept {source: 'vocabulary'})
WHERE tag.score >= threshold AND EXISTS { (p)-[:HAS_SUBJECT]->() }
  AND NOT EXISTS { (p)-[:HAS_SUBJECT]->()-[:BROADER*0..30]->(c) }
RETURN p.title AS title, c.name AS concept, round(tag.score, 3) AS score,
       COLLECT { MATCH (p)-[:HAS_SUBJECT]->(given) RETURN given.name ORDER BY given.name } AS subjects
ORDER BY tag.score DESC, title, concept LIMIT 50
