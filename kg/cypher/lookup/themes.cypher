// Every theme and subtheme, and the theme that each merged one has become.
MATCH (t:Theme|Subtheme|RetiredTheme)
RETURN t.id AS id, t.name AS name, t._own_name AS own_name, t.merged_into AS merged_into
