// Adds and deletes the edges to cited papers and works. A row has the id of a `paper`, or the best spelling of a `work`.
UNWIND $rows AS row
CALL (row) {
  MATCH (cited:Paper {id: row.paper}) USING INDEX cited:Paper(id) RETURN cited
  UNION ALL
  UNWIND row.work AS work
  // The title may end at any comma, and its longest form may include the source.
  WITH work, reduce(title = '', each IN work.titles |
    CASE WHEN size(each) > size(title) AND (work.source = '' OR NOT each ENDS WITH work.source) THEN each ELSE title END) AS title,
    reduce(place = '', part IN [work.source, work.volume, 'p. ' + nullIf(work.page, '')] |
      CASE WHEN part <> '' THEN coalesce(nullIf(place, '') + ', ', '') + part ELSE place END) AS place
  WITH work, nullIf(title, '') AS title, nullIf(place, '') AS place
  MERGE (cited:Work {id: work.id})
  SET cited += {
    name: coalesce(title + '. ' + place, title, place, work.id), title: title, author: nullIf(work.author, ''), year: work.year,
    source: nullIf(work.source, ''), volume: nullIf(work.volume, ''), page: nullIf(work.page, ''),
    doi: CASE WHEN work.id STARTS WITH 'doi:' THEN substring(work.id, 4) END
  }
  RETURN cited
}
CALL (row, cited) {
  UNWIND row.dropped AS id
  MATCH (p:Paper {id: id})-[edge:CITES|REFERS_TO]->(cited) USING INDEX p:Paper(id)
  DELETE edge
}
UNWIND row.added AS id
MATCH (p:Paper {id: id}) USING INDEX p:Paper(id)
FOREACH (_ IN CASE WHEN row.paper IS NOT NULL THEN [1] END | CREATE (p)-[:CITES]->(cited))
FOREACH (_ IN CASE WHEN row.paper IS NULL THEN [1] END | CREATE (p)-[:REFERS_TO]->(cited))
