// The number of each concept, theme and subtheme.
MATCH (n:Concept|Theme|Subtheme)
RETURN collect([n.id, id(n)]) AS pairs
