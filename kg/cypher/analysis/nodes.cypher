// The first of some ranked nodes, in the order of their ids, each with what may name it.
// include arrays/ranked
RETURN entry, n.id AS id, coalesce(n.name, n.title, n.id) AS name, n.year AS year,
       coalesce(n.author, head([(a)-[:WROTE {position: 1}]->(n) | a.name])) AS author
ORDER BY id
