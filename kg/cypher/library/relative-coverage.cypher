// Does one concept subsume another? Shen et al.'s weighted relative coverage of the pair.
WITH null AS child,  // a name in quotes; null takes the most used concept that has a parent
     null AS parent  // null tries each of its parents
CALL (child) {
  MATCH (c:Concept)
  WHERE c.id = child OR toLower(c.name) = toLower(child)
     OR (child IS NULL AND EXISTS { (c)-[:BROADER|CHILD_OF]->() })
  RETURN c ORDER BY COUNT { (c)<-[:HAS_SUBJECT|TAGGED]-() } DESC, c.id LIMIT 1
}
MATCH (d:Concept)
WHERE d.id = parent OR toLower(d.name) = toLower(parent)
   OR (parent IS NULL AND EXISTS { (c)-[:BROADER|CHILD_OF]->(d) })
CALL (c, d) {
  // A subject weighs 1 and a tag its score; a paper with both counts once.
  UNWIND [c, d] AS either
  MATCH (either)<-[link:HAS_SUBJECT|TAGGED]-(p)
  WITH p, max(CASE either WHEN c THEN coalesce(link.score, 1.0) END) AS i,
          max(CASE either WHEN d THEN coalesce(link.score, 1.0) END) AS j
  RETURN count(i * j) AS shared, sum(i) AS all_i, sum(j) AS all_j,
         sum(CASE WHEN j IS NOT NULL THEN i END) AS shared_i,
         sum(CASE WHEN i IS NOT NULL THEN j END) AS shared_j
}
WITH c, d, shared, CASE WHEN all_i > 0 THEN shared_i / all_i ELSE 0.0 END AS of_child,
     CASE WHEN all_j > 0 THEN shared_j / all_j ELSE 0.0 END AS of_parent
RETURN c.name AS child, d.name AS parent, shared, round(of_child, 3) AS share_of_child,
       round(of_parent, 3) AS share_of_parent, round(of_child - of_parent, 3) AS relative_coverage
ORDER BY relative_coverage DESC, parent
