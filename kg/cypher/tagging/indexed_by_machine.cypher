// The papers whose record says that a machine gave its subjects.
MATCH (p:Paper) WHERE p._by_machine IS NOT NULL
RETURN p.id AS id
