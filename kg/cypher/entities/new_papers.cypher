// The source records of the papers that were written in this revision or a later one.
// include entities/node_ranges
RETURN COLLECT {
  UNWIND nodes AS node
  MATCH (p:Paper) WHERE id(p) = node AND coalesce(p._revision, 0) >= $since
  RETURN p._claims
} AS sources
