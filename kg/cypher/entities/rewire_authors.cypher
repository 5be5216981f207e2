// Gives papers these authors in place of those that they have.
// An author who is listed twice has one edge, so such a paper keeps the whole list too.
UNWIND $rows AS row
MATCH (p:Paper {id: row.id}) USING INDEX p:Paper(id)
SET p._authors = row.all
WITH p, row
CALL (p) { MATCH (p)<-[old:WROTE]-() DELETE old }
UNWIND range(1, size(row.authors)) AS position
MATCH (a:Author {id: row.authors[position - 1]}) USING INDEX a:Author(id)
CREATE (a)-[:WROTE {position: position}]->(p)
