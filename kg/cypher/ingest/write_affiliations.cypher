// Ties authors to their institutions.
UNWIND $rows AS row
MATCH (a:Author {id: row.id}) USING INDEX a:Author(id)
UNWIND row.institutions AS id
MATCH (i:Institution {id: id}) USING INDEX i:Institution(id)
MERGE (a)-[:AFFILIATED_WITH]->(i)
