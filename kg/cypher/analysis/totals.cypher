// The venues of each kind, the papers of each year, and how much of each kind there is.
RETURN COLLECT { MATCH (v:Venue) WITH v.kind AS kind, count(*) AS venues RETURN [kind, venues] } AS venues,
       COLLECT {
         MATCH (p:Paper) WHERE p.year IS NOT NULL
         WITH p.year AS year, count(*) AS papers RETURN [year, papers] ORDER BY year
       } AS years,
       [['papers', COUNT { (:Paper) }], ['authors', COUNT { (:Author) }], ['institutions', COUNT { (:Institution) }],
        ['concepts', COUNT { (c:Concept) WHERE c.deprecated IS NULL }]] AS counts
