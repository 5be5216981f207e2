// The concepts that papers have, and whether any has them as a subject.
MATCH (c:Concept) WHERE EXISTS { (c)<-[:HAS_SUBJECT|TAGGED]-() }
RETURN c.id AS id, EXISTS { (c)<-[:HAS_SUBJECT]-() } AS is_subject
