// Deletes some of the themes' edges, then the themes, and the mark of the concepts that all share.
CALL () { MATCH ()-[edge:IN_THEME|IN_SUBTHEME]->() WITH edge LIMIT 50000 DELETE edge }
CALL () { MATCH (c:Concept|RetiredConcept) WHERE c.shared IS NOT NULL REMOVE c.shared }
MATCH (t:Theme|Subtheme|RetiredTheme) WHERE NOT EXISTS { ()-[:IN_THEME|IN_SUBTHEME]->() }
DELETE t
