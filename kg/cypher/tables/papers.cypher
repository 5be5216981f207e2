// Every paper.
MATCH (p:Paper)
RETURN p.id AS id, p.title AS title, p.year AS year, p.type AS type, p.doi AS doi,
       // include analysis/citations
       AS citations, CASE WHEN $abstracts THEN p.abstract END AS abstract
