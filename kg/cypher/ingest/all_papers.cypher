// The source records of every paper and fragment.
MATCH (p:Paper|Fragment)
RETURN p.id AS id, p._claims AS sources, p._digest AS digest
