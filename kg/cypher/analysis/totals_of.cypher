// For some papers: the venues of each kind, the papers of each year, and how much of each kind they have.
// include filters/papers
WITH collect(p) AS papers
RETURN COLLECT {
         UNWIND papers AS p MATCH (p)-[:PUBLISHED_IN]->(v)
         WITH v.kind AS kind, count(DISTINCT v) AS venues RETURN [kind, venues]
       } AS venues,
       COLLECT {
         UNWIND papers AS p WITH p WHERE p.year IS NOT NULL
         WITH p.year AS year, count(*) AS dated RETURN [year, dated] ORDER BY year
       } AS years,
       [['papers', size(papers)],
        ['authors', COUNT { UNWIND papers AS p MATCH (p)<-[:WROTE]-(a) RETURN DISTINCT a }],
        ['institutions', COUNT { UNWIND papers AS p MATCH (p)-[:WRITTEN_AT]->(i) RETURN DISTINCT i }],
        ['concepts', COUNT { UNWIND papers AS p MATCH (p)-[:HAS_SUBJECT|TAGGED]->(c) RETURN DISTINCT c }]] AS counts
