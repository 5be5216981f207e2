// Every id that a theme or a subtheme has had.
RETURN coalesce(head(COLLECT { MATCH (stage:Stage {name: 'themes'}) RETURN stage.used_ids }), [])
       + COLLECT { MATCH (t:Theme|Subtheme|RetiredTheme) RETURN t.id } AS ids
