// What tells one state of a store from another, in every format.
MATCH (store:KgStore)
RETURN store {.*, schema: null} AS store, COUNT { () } AS nodes, COUNT { ()-->() } AS edges,
  COLLECT { MATCH (s:Stage) RETURN properties(s) ORDER BY s.name } AS stages
