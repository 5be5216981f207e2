// The next ids of papers, in order: of all, or of those written after a revision.
MATCH (p:Paper) USING INDEX p:Paper(id) WHERE p.id > $after AND ($since IS NULL OR p._revision > $since)
WITH p ORDER BY p.id LIMIT $limit
RETURN collect(p.id) AS ids, collect($indexed AND EXISTS { (p)-[:HAS_SUBJECT]->() }) AS indexed
