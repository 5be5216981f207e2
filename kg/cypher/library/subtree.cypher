// What lies under a concept, in the thesaurus or the learned hierarchy?
WITH null AS concept,  // a name in quotes; null takes the concept with the most children
     2 AS depth  // up to 6
CALL (concept) {
  MATCH (c:Concept) WHERE concept IS NULL OR c.id = concept OR toLower(c.name) = toLower(concept)
  RETURN c ORDER BY COUNT { (c)<-[:BROADER|CHILD_OF]-() } DESC, c.id LIMIT 1
}
MATCH down = (c) (()<-[:BROADER|CHILD_OF]-()){1,6} (under) WHERE length(down) <= depth
WITH DISTINCT under, [step IN nodes(down) | step.name] AS names
RETURN size(names) - 1 AS depth, names[-2] AS parent, under.name AS concept,
       COUNT { MATCH (under)<-[:BROADER|CHILD_OF*0..30]-(each) WITH DISTINCT each MATCH (each)<-[:HAS_SUBJECT|TAGGED]-(p) RETURN DISTINCT p } AS papers
ORDER BY names LIMIT 500
