// Removes Paper.tags from a batch of papers.
MATCH (p:Paper) WHERE p.tags IS NOT NULL
WITH p LIMIT 200000
REMOVE p.tags
