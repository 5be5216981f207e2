// The names of some authors, and how many papers each wrote.
MATCH (a:Author) WHERE a.id IN $ids
RETURN a.id AS id, a.name AS name, COUNT { (a)-[:WROTE]->() } AS papers
