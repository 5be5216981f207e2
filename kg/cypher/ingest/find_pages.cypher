// The source records of these Wikipedia titles.
UNWIND $keys AS key
MATCH (t:WikiTitle {title: key}) USING INDEX t:WikiTitle(title)
RETURN key, t._claims AS sources
