// The themes, each with the concepts that are at home in it.
MATCH (t:Theme)
RETURN t.id AS id, t.name AS name, COUNT { (t)<-[:IN_THEME]-(:Paper) } AS papers,
       [(t)<-[:IN_THEME]-(c:Concept) | c.id] AS concepts
ORDER BY papers DESC, size(id), id
