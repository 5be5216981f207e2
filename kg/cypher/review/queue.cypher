// How many records nobody has indexed or finished, and the one at $offset of those not $taken. The latest import comes first.
MATCH (p:Paper) WHERE p.reviewed IS NULL AND NOT EXISTS { (p)-[given:HAS_SUBJECT]->() WHERE given.by_machine IS NULL }
WITH p ORDER BY p._revision DESC, id(p)
WITH collect(p.id) AS ids
WITH ids, [id IN ids WHERE NOT id IN $taken] AS free
RETURN size(ids) AS total,
       CASE WHEN $held IN free THEN $held WHEN free <> [] THEN free[$offset % size(free)] END AS id
