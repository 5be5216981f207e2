// How many papers there are in each language. An empty one is unknown.
MATCH (p:Paper)
RETURN coalesce(p.language, '') AS language, count(*) AS papers
