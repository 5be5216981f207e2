// The claims of every paper and fragment.
MATCH (p:Paper|Fragment)
RETURN p.id AS id, p._claims AS claims, p._digest AS digest
