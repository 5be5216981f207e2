// Deletes the themes, once no edge leads to them, and the mark of the concepts that all share.
CALL () { MATCH (c:Concept|RetiredConcept) WHERE c.shared IS NOT NULL REMOVE c.shared }
MATCH (t:Theme|Subtheme|RetiredTheme)
DELETE t
