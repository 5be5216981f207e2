// The subjects that the records came with.
MATCH (p:Paper)-[subject:HAS_SUBJECT]->(c:Concept)
RETURN p.id AS paper, c.id AS concept, subject.by_machine AS by_machine
