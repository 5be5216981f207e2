// Which concepts share papers with a concept? A lift of 1 is what chance would give.
WITH null AS concept  // a name in quotes; null takes the most used concept
CALL (concept) {
  MATCH (c:Concept) WHERE concept IS NULL OR c.id = concept OR toLower(c.name) = toLower(concept)
  RETURN c ORDER BY COUNT { (c)<-[:HAS_SUBJECT|TAGGED]-() } DESC, c.id LIMIT 1
}
MATCH (c)<-[:HAS_SUBJECT|TAGGED]-(p)
WITH c, collect(DISTINCT p) AS own
UNWIND own AS p
MATCH (p)-[:HAS_SUBJECT|TAGGED]->(other) WHERE other <> c
WITH c, other, size(own) AS papers, count(DISTINCT p) AS shared
WITH c, other, shared, 1.0 * shared / papers * COUNT { (:Paper) }
     / COUNT { MATCH (other)<-[:HAS_SUBJECT|TAGGED]-(q) RETURN DISTINCT q } AS lift
ORDER BY shared * log(lift) DESC, other.name LIMIT 25
RETURN c.name AS concept, other.name AS companion, shared, round(lift, 2) AS lift
