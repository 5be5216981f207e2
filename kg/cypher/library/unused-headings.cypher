// Which headings of the thesaurus has no indexer used, and would tags fill them?
MATCH (c:Concept {source: 'vocabulary'})
WHERE c.deprecated IS NULL AND NOT EXISTS { (c)<-[:HAS_SUBJECT]-() }
RETURN c.name AS heading, COUNT { (c)<-[:TAGGED]-() } AS tagged_papers,
       COUNT { (c)<-[:BROADER]-() } AS narrower_headings
ORDER BY tagged_papers DESC, heading LIMIT 50
