// Every author: whether a paper of theirs has changed, and whether more is to be found than their id says.
MATCH (a:Author)
WITH a, COUNT { (a)-[:WROTE]->() } AS papers,
     EXISTS { (a)-[:WROTE]->(p) WHERE coalesce(p._revision, 0) >= $since OR p._moved } AS has_changed
RETURN a.id AS id, a.name AS name, papers, has_changed,
       has_changed AND (a._open IS NOT NULL OR a.id STARTS WITH 'name:'
                        OR EXISTS { (a)-[:WROTE]->(p) WHERE p.institutions IS NOT NULL }) AS is_open
