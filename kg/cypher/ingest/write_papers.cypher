// Writes papers with their authors, venues and edges, marked with the current revision. A row names
// its authors, venue and subjects by their places in the lists, so each is looked up once a batch.
// Of several spellings of a name, the same one wins in any order: the fullest.
MATCH (store:KgStore)
SET store.id = store.id  // as in take_turn
WITH store.papers AS revision
CALL () {
  UNWIND $authors AS row
  MERGE (a:Author {id: row.id}) ON CREATE SET a.name = row.name
  FOREACH (_ IN CASE WHEN row.name <> a.name AND [size(row.name), row.name] > [size(a.name), a.name] THEN [1] END |
    SET a.name = row.name)
  FOREACH (_ IN CASE WHEN row.orcid IS NOT NULL AND row.orcid < coalesce(a.orcid, 'none') THEN [1] END |
    SET a.orcid = row.orcid)
  WITH a ORDER BY row.place
  RETURN collect(a) AS authors
}
CALL () {
  UNWIND $venues AS row
  MERGE (v:Venue {id: row.id}) ON CREATE SET v.name = row.name, v._key = row.key
  FOREACH (_ IN CASE WHEN row.name <> v.name AND [size(row.name), row.name] > [size(v.name), v.name] THEN [1] END |
    SET v.name = row.name, v._key = row.key)
  FOREACH (_ IN CASE WHEN row.kind < coalesce(v.kind, 'unknown') THEN [1] END |
    SET v.kind = row.kind)
  FOREACH (_ IN CASE WHEN row.issns <> [] THEN [1] END |
    SET v.issns = COLLECT { UNWIND coalesce(v.issns, []) + row.issns AS issn RETURN DISTINCT issn ORDER BY issn })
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
