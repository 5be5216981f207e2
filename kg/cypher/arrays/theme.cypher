// The numbers of a theme's papers, and how typical of it each is.
MATCH (:Theme|Subtheme {id: $theme})<-[edge:IN_THEME|IN_SUBTHEME]-(p:Paper)
RETURN collect(id(p)) AS nodes, collect(coalesce(edge.score, 1.0)) AS fits
