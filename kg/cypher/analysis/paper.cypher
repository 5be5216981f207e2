// A paper with its authors, venue, concepts, and the most cited of the papers on either side of it.
MATCH (p:Paper {id: $id})
OPTIONAL MATCH (p)-[:PUBLISHED_IN]->(v)
RETURN p.id AS id, coalesce(p.title, '[no title]') AS title, p.abstract AS abstract, p.year AS year,
       p.doi AS doi, p.type AS type, coalesce(p.keywords, []) AS keywords,
       coalesce(p.institutions, []) AS institutions, v {.id, name: coalesce(v.name, v.id)} AS venue,
       // include analysis/citations
       AS citations,
       COLLECT {
         MATCH (a)-[wrote:WROTE]->(p) RETURN a {.id, name: coalesce(a.name, a.id)} ORDER BY wrote.position
       } AS authors,
       COLLECT { MATCH (p)-[:IN_THEME|IN_SUBTHEME]->(t) RETURN {id: t.id, name: t.name} AS theme ORDER BY theme.id } AS themes,
       COLLECT { MATCH (p)-[:WRITTEN_AT]->(i) RETURN i {.id, .name} ORDER BY i.name } AS employers,
       coalesce(p.retracted, false) AS retracted,
       COLLECT {
         MATCH (p)-[subject:HAS_SUBJECT]->(c)
         RETURN c {.id, .name, detail: CASE WHEN subject.by_machine THEN 'by a machine' ELSE '' END} ORDER BY c.name
       } AS subjects,
       COLLECT {
         MATCH (p)-[tag:TAGGED]->(c) RETURN c {.id, .name, score: tag.score} ORDER BY tag.score DESC, c.id
       } AS tags,
       COLLECT {
         MATCH (p)-[:CITES]->(q)
         RETURN {id: q.id, name: coalesce(q.title, '[no title]'), detail: coalesce(toString(q.year), '')}
         ORDER BY coalesce(q.cited_by, -1) DESC, COUNT { (q)<-[:CITES]-() } DESC, q.id SKIP $references_offset LIMIT $limit
       } AS references, COUNT { (p)-[:CITES]->() } AS reference_count,
       COLLECT {
         MATCH (p)<-[:CITES]-(q)
         RETURN {id: q.id, name: coalesce(q.title, '[no title]'), detail: coalesce(toString(q.year), '')}
         ORDER BY coalesce(q.cited_by, -1) DESC, COUNT { (q)<-[:CITES]-() } DESC, q.id SKIP $cited_by_offset LIMIT $limit
       } AS cited_by, COUNT { (p)<-[:CITES]-() } AS cited_by_count
