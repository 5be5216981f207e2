// Deletes some of the authors, institutions, venues, cited works and headings that no paper has any more.
CALL () {
  MATCH (n:Author) WHERE NOT EXISTS { (n)-[:WROTE]->() } RETURN n
  UNION ALL
  MATCH (n:Institution) WHERE NOT EXISTS { (n)<-[:WRITTEN_AT]-() } RETURN n
  UNION ALL
  MATCH (n:Venue) WHERE NOT EXISTS { (n)<-[:PUBLISHED_IN]-() } RETURN n
  UNION ALL
  MATCH (n:Work) WHERE NOT EXISTS { (n)<-[:REFERS_TO]-() } RETURN n
  UNION ALL
  MATCH (n:Concept {source: 'vocabulary'})
  WHERE n._claims IS NULL AND NOT EXISTS { (n)<-[subject:HAS_SUBJECT|HAD_SUBJECT]-() WHERE subject._merged IS NULL } RETURN n
}
WITH n LIMIT 20000
DETACH DELETE n
