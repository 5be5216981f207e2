// The entries of the log on one kind of thing, or on all, with every undo. The oldest comes first.
MATCH (c:Correction) WHERE $kind IS NULL OR c.kind = $kind OR c.action = 'undo'
RETURN properties(c) AS entry ORDER BY c.place
