// The concepts that earlier runs discovered, and whether a person has made one a paper's subject.
MATCH (c:Concept) WHERE c.source <> 'vocabulary'
RETURN c.id AS id, c.source AS source, EXISTS { (c)<-[:HAS_SUBJECT]-() } AS is_subject
ORDER BY id
