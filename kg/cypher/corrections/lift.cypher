// Takes the effects of corrections off the concepts, and returns what they were. A name written since the rename stays.
MATCH (c:Concept)
WHERE c.rejected IS NOT NULL OR c.merged_into IS NOT NULL OR c._lent IS NOT NULL
WITH c, [c.id, c.rejected IS NOT NULL, c.merged_into, c._new_name] AS state
SET c.name = CASE WHEN c.name = c._new_name THEN c._old_name ELSE c.name END,
    c.synonyms = [synonym IN c.synonyms WHERE NOT synonym IN coalesce(c._lent, [])]
REMOVE c.rejected, c.merged_into, c._lent, c._old_name, c._new_name
RETURN state
