// The source records of the paper `p`, and the authors that stand for the names on it now.
RETURN p.id AS id, p._claims AS sources,
       coalesce(p._authors, COLLECT { MATCH (a)-[wrote:WROTE]->(p) RETURN a.id ORDER BY wrote.position }) AS authors
