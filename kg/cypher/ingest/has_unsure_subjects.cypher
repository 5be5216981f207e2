// Whether any subject waits for its concept, or is known only by name.
RETURN EXISTS { MATCH (p:Paper) WHERE p.waiting_subjects IS NOT NULL }
    OR EXISTS { MATCH (c:Concept) WHERE c.id CONTAINS '?name=' } AS found
