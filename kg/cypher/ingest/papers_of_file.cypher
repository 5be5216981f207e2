// The source records of the papers that a file speaks of.
MATCH (p:Paper) WHERE $file IN p.files
RETURN p._claims AS sources
