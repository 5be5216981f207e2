// The authors with the most papers on a concept.
MATCH (c:Concept) WHERE c.id = $id OR c.merged_into = $id
MATCH (c)<-[:HAS_SUBJECT|TAGGED]-(p)
WITH DISTINCT p
MATCH (p)<-[:WROTE]-(a)
WITH a, count(p) AS papers ORDER BY papers DESC, a.name, a.id LIMIT $limit
RETURN a.id AS id, a.name AS name,
       toString(papers) + CASE papers WHEN 1 THEN ' paper' ELSE ' papers' END AS detail, papers AS score
