// The theme or subtheme `t` whose id or name is `theme`, or else the largest.
CALL (theme) {
  MATCH (t:Theme|Subtheme) WHERE theme IS NULL OR t.id = theme OR toLower(t.name) = toLower(theme)
  RETURN t ORDER BY COUNT { (t)<-[:IN_THEME|IN_SUBTHEME]-(:Paper) } DESC, t.id LIMIT 1
}
