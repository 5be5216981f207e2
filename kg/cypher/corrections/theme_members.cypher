// How many papers a theme or a subtheme has, and those of them that no merge brought.
MATCH (t:Theme|Subtheme {id: $id})<-[edge:IN_THEME|IN_SUBTHEME]-(p:Paper)
RETURN count(p) AS size, collect(CASE WHEN edge._own IS NULL THEN p.id END) AS own
