// Deletes the corrections, the discovered concepts and the record of every stage.
MATCH (n:Correction|Stage|Concept|RetiredConcept) WHERE coalesce(n.source, '') <> 'vocabulary'
DETACH DELETE n
