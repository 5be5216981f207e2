// Deletes Wikipedia titles.
UNWIND $keys AS key
MATCH (t:WikiTitle {title: key}) DETACH DELETE t
