// Writes papers with their authors, venues and edges, marked with the current revision. A row names
// its authors, venue and subjects by their places in the lists, so each is looked up once a batch.
// Authors and venues are as the records state them until the import's end, which joins their names.
MATCH (store:KgStore)
SET store.id = store.id  // as in take_turn
SET store.joined_before = CASE WHEN store.joined_before > store.papers THEN store.papers ELSE store.joined_before END
// The ids that the papers have and cite must be linked anew. Null stands for all ids.
SET store._unlinked = CASE WHEN size(store._unlinked) < 200000 THEN store._unlinked + COLLECT {
  UNWIND $changed + $new AS row
  WITH row.properties AS p
  UNWIND [p.id] + coalesce(p.aliases, []) + coalesce(p._shared_ids, []) + coalesce(p._references, []) AS id
  RETURN DISTINCT id
} END
WITH store.papers AS revision
CALL () {
  UNWIND $authors AS row
  MERGE (a:Author {id: row.id}) ON CREATE SET a.name = row.name, a.orcid = row.orcid
  FOREACH (_ IN CASE WHEN row.name <> a.name OR row.orcid <> coalesce(a.orcid, '') THEN [1] END | SET a._open = true)
  WITH a ORDER BY row.place
  RETURN collect(a) AS authors
}
CALL () {
  UNWIND $venues AS row
  MERGE (v:Venue {id: row.id}) ON CREATE SET v.name = row.name
  WITH v ORDER BY row.place
  RETURN collect(v) AS venues
}
WITH revision, authors, venues,
     [id IN $concepts | head(COLLECT { MATCH (c:Concept {id: id}) USING INDEX c:Concept(id) RETURN c })] AS concepts
CALL () {
  UNWIND $changed AS row MERGE (p:Paper {id: row.properties.id}) RETURN p, row
  UNION ALL
  UNWIND $new AS row CREATE (p:Paper) RETURN p, row
}
SET p += row.properties, p._revision = revision
FOREACH (id IN row.properties.aliases | CREATE (:Alias {id: id})-[:NAMES]->(p))
FOREACH (position IN range(1, size(row.authors)) |
  FOREACH (a IN [authors[row.authors[position - 1]]] | CREATE (a)-[:WROTE {position: position}]->(p)))
FOREACH (v IN [place IN row.venues | venues[place]] | CREATE (p)-[:PUBLISHED_IN]->(v))
FOREACH (place IN range(0, size(row.subjects) - 1) |
  FOREACH (c IN [concepts[row.subjects[place]]] |
    CREATE (p)-[:HAS_SUBJECT {files: row.subject_files[place], by_machine: CASE WHEN c.id IN row.properties._by_machine THEN true END}]->(c)))
