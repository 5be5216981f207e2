// The numbers of the papers that pass the filters.
MATCH (p:Paper) WHERE // include filters/passes
RETURN collect(id(p)) AS nodes
