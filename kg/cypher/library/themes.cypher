// Which themes are there, how large are they, and what are their parts?
MATCH (t:Theme)
RETURN t.id AS id, t.name AS theme, COUNT { (t)<-[:IN_THEME]-(:Paper) } AS papers, COLLECT {
  MATCH (t)<-[:IN_THEME]-(part:Subtheme) RETURN part.name ORDER BY COUNT { (part)<-[:IN_SUBTHEME]-() } DESC, part.id
} AS subthemes
ORDER BY papers DESC, theme
