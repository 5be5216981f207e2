// The corrections as formats 1 and 3 kept them, oldest first, with the records of their papers.
CALL () {
  MATCH (c:Correction) WHERE c.snapshots IS NOT NULL RETURN c, 0 AS turn
  UNION ALL
  MATCH (c:Ruling) RETURN c, 1 AS turn
}
OPTIONAL MATCH (p:Paper {id: c.paper})
RETURN properties(c) AS old, p._claims AS records ORDER BY turn, c.place
