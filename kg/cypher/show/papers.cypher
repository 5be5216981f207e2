// A concept's top papers: those most surely about it, then the most cited.
MATCH (c:Concept {id: $id})
CALL (c) {
  MATCH (c)<-[edge:HAS_SUBJECT|TAGGED]-(p) RETURN p, edge
  UNION ALL
  MATCH (:Concept {merged_into: c.id})<-[edge:HAS_SUBJECT]-(p) RETURN p, edge
}
WITH p, max(coalesce(edge.score, 1.0)) AS score, toLower(c.name) AS name
WITH p, score, name, coalesce(p.cited_by, COUNT { (p)<-[:CITES]-() }) AS citations
// A paper that names the concept in its title is about it, not merely touching on it.
ORDER BY score * log(3 + citations) * CASE WHEN toLower(p.title) CONTAINS name THEN 2 ELSE 1 END DESC, p.id
LIMIT $limit
RETURN p.id AS id, coalesce(p.title, '[no title]') AS name,
       coalesce(toString(p.year) + ', ', '') + 'cited by ' + toString(citations) AS detail, score
