// Deletes Wikipedia titles.
UNWIND $keys AS key
MATCH (t:WikiTitle {title: key}) USING INDEX t:WikiTitle(title) DETACH DELETE t
