// The concepts that earlier runs discovered, and whether a person has made one a paper's subject.
MATCH (c:Concept|RetiredConcept) WHERE c.source <> 'vocabulary'
RETURN c.id AS id, c.name AS name, c.source AS source, EXISTS { (c)<-[:HAS_SUBJECT|HAD_SUBJECT]-() } AS is_subject
ORDER BY COUNT { (c)<-[:TAGGED]-() } DESC, id
