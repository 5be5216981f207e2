// The papers that cite each paper.
MATCH (cited:Paper) WHERE EXISTS { (cited)<-[:CITES]-() }
RETURN cited.id AS target, COLLECT { MATCH (cited)<-[:CITES]-(p) RETURN id(p) } AS papers
