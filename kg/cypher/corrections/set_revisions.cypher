// Sets the revisions by which the stages know the corrections.
MATCH (store:KgStore) SET store += $revisions
