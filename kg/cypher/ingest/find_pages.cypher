// The claims of these Wikipedia titles.
UNWIND $keys AS key
MATCH (t:WikiTitle {title: key})
RETURN key, t._claims AS claims
