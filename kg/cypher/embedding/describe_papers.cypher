// The titles and years of some papers.
MATCH (p:Paper) WHERE p.id IN $ids
RETURN p.id AS id, p.title AS title, p.year AS year
