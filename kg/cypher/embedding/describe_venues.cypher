// The names of some venues, and how many papers each published.
MATCH (v:Venue) WHERE v.id IN $ids
RETURN v.id AS id, v.name AS name, COUNT { (v)<-[:PUBLISHED_IN]-() } AS papers
