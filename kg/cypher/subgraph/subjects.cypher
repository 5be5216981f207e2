// The papers that have each concept as a subject.
MATCH (c:Concept) WHERE EXISTS { (c)<-[:HAS_SUBJECT]-() }
RETURN c.id AS target, COLLECT { MATCH (c)<-[:HAS_SUBJECT]-(p) RETURN id(p) } AS papers
