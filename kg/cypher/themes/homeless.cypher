// The concepts in use that have no home theme, and are not marked as shared.
MATCH (c:Concept) WHERE c.shared IS NULL AND NOT EXISTS { (c)-[:IN_THEME]->() } AND EXISTS { (c)<-[:HAS_SUBJECT|TAGGED]-() }
RETURN c.id AS id
