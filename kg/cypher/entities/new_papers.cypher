// The source records of the papers that were written in this revision or a later one.
MATCH (p:Paper) WHERE coalesce(p._revision, 0) >= $since
RETURN p._claims AS sources
