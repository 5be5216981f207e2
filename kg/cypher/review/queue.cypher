// The records that nobody has indexed or finished, the latest import first.
MATCH (p:Paper) WHERE p.reviewed IS NULL AND NOT EXISTS { (p)-[given:HAS_SUBJECT]->() WHERE given.by_machine IS NULL }
WITH p ORDER BY p._revision DESC, id(p)
WITH collect(p.id) AS ids
RETURN size(ids) AS total, ids[$offset % CASE size(ids) WHEN 0 THEN 1 ELSE size(ids) END] AS id
