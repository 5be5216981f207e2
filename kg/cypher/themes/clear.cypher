// Deletes the themes and subthemes whose ids are not among those $kept.
MATCH (t:Theme|Subtheme|RetiredTheme) WHERE NOT t.id IN $kept
DETACH DELETE t
