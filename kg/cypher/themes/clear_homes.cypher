// Takes from each concept its home theme, or its mark as shared by all.
MATCH (c:Concept|RetiredConcept)
CALL (c) { MATCH (c)-[edge:IN_THEME]->() DELETE edge }
WITH c WHERE c.shared IS NOT NULL
REMOVE c.shared
