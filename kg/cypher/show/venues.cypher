// The venues with the most papers on a concept.
MATCH (c:Concept) WHERE c.id = $id OR c.merged_into = $id
MATCH (c)<-[:HAS_SUBJECT|TAGGED]-(p)
WITH DISTINCT p
MATCH (p)-[:PUBLISHED_IN]->(v)
WITH v, count(p) AS papers ORDER BY papers DESC, v.name, v.id LIMIT $limit
RETURN v.id AS id, v.name AS name,
       toString(papers) + CASE papers WHEN 1 THEN ' paper' ELSE ' papers' END AS detail, papers AS score
