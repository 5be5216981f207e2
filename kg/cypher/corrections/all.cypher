// Every correction, oldest first. A paper that has since become an alias goes by its new id.
MATCH (c:Correction)
OPTIONAL MATCH (:Alias {id: c.paper})-[:NAMES]->(p:Paper)
RETURN c.action AS action, c.concept AS concept, c.parent AS parent,
       coalesce(p.id, c.paper) AS paper, c.value AS value, c.snapshots AS snapshots
ORDER BY c.place
