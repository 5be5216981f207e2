// Deletes the concepts that were made for a correction and are not $needed, and returns the papers that they were tags of.
MATCH (c:Concept) WHERE c.evidence = ['kept by a correction'] AND NOT c.id IN $needed AND NOT EXISTS { (c)<-[:HAS_SUBJECT|HAD_SUBJECT]-() }
WITH c, [(c)<-[:TAGGED]-(p) | p.id] AS papers
DETACH DELETE c
WITH papers UNWIND papers AS paper
RETURN collect(paper) AS papers
