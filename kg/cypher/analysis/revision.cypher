// Figures that change whenever the graph does. All but the files are counted in constant time.
MATCH (store:KgStore)
RETURN properties(store) AS store, COUNT { () } AS nodes, COUNT { ()-->() } AS edges,
       COLLECT { MATCH (s:Stage) RETURN [s.runs, s.finished] ORDER BY s.name } AS stages,
       COLLECT { MATCH (f:File) RETURN [f.finished, f.removed] ORDER BY f.id } AS files
