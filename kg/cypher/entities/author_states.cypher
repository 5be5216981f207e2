// Every author: whether a paper of theirs has changed, and whether more is to be found than their id says.
// include entities/node_ranges
RETURN COLLECT {
  UNWIND nodes AS node
  MATCH (a:Author) WHERE id(a) = node
  WITH a, EXISTS { (a)-[:WROTE]->(p) WHERE coalesce(p._revision, 0) >= $since OR p._moved } AS has_changed
  RETURN {id: a.id, name: a.name, papers: COUNT { (a)-[:WROTE]->() }, has_changed: has_changed,
          is_open: has_changed AND (a._open IS NOT NULL OR a.id STARTS WITH 'name:'
                                    OR EXISTS { (a)-[:WROTE]->(p) WHERE p.institutions IS NOT NULL })}
} AS authors
