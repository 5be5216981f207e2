// Figures that change whenever the graph does. All but the files are counted in constant time.
MATCH (store:KgStore)
RETURN properties(store) AS store, COUNT { () } AS nodes, COUNT { ()-->() } AS edges,
       COLLECT { MATCH (s:Stage) RETURN [s.runs, s.finished] ORDER BY s.name } AS stages,
       COUNT { (f:File) WHERE f.finished } AS files
