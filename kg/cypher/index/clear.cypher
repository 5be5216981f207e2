// Removes some of the papers' vectors. Repeat it until none is left.
MATCH (p:Paper) WHERE p._encoded IS NOT NULL
WITH p LIMIT 10000
REMOVE p.embedding, p._encoded
