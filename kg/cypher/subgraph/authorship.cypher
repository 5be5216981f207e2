// The papers of each author.
MATCH (a:Author)
RETURN a.id AS target, COLLECT { MATCH (a)-[:WROTE]->(p) RETURN id(p) } AS papers
