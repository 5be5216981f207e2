// Which concept each merged concept stands for.
MATCH (c:RetiredConcept) WHERE c.merged_into IS NOT NULL
RETURN c.id AS id, c.merged_into AS target, coalesce(c.translations, []) AS translations
