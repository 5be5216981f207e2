// The papers that have each of $ids, or else each concept, as a subject or a tag.
MATCH (c:Concept) WHERE ($ids IS NULL OR c.id IN $ids) AND EXISTS { (c)<-[:HAS_SUBJECT|TAGGED]-() }
RETURN c.id AS target, COLLECT { MATCH (c)<-[:HAS_SUBJECT|TAGGED]-(p) RETURN DISTINCT id(p) } AS papers
