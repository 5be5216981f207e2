// The size of the graph, and the first revision of the papers whose names have not been joined.
MATCH (store:KgStore)
RETURN COUNT { (:Paper) } AS papers, COUNT { (:Author) } AS authors, COUNT { ()-[:WROTE]->() } AS mentions,
       coalesce(store.joined_before, 0) AS joined_before
