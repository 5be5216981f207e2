// The venues of each kind, and the papers of each year.
RETURN COLLECT { MATCH (v:Venue) WITH v.kind AS kind, count(*) AS venues RETURN [kind, venues] } AS venues,
       COLLECT {
         MATCH (p:Paper) WHERE p.year IS NOT NULL
         WITH p.year AS year, count(*) AS papers RETURN [year, papers] ORDER BY year
       } AS years
