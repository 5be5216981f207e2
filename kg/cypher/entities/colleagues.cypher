// The authors of each institution, and whether a paper of theirs has changed.
MATCH (i:Institution)
RETURN COLLECT {
  MATCH (i)<-[:AFFILIATED_WITH]-(a) WHERE EXISTS { (a)-[:WROTE]->() }
  RETURN a {.id, .name, papers: COUNT { (a)-[:WROTE]->() },
            has_changed: EXISTS { (a)-[:WROTE]->(p) WHERE coalesce(p._revision, 0) >= $since }}
} AS authors
