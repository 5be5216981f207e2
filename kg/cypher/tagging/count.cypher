// How many tags there are, on how many papers, of how many.
MATCH (p:Paper)
RETURN sum(size(p.tags)) AS tags, count(p.tags) AS tagged, count(p) AS papers
