// Every correction, oldest first.
MATCH (c:Correction)
RETURN c.action AS action, c.concept AS concept, c.parent AS parent, c.paper AS paper, c.value AS value,
       c.snapshots AS snapshots, coalesce(c.removed_paper, '') AS removed_paper, coalesce(c.lapsed, false) AS lapsed,
       coalesce(c.batch, '') AS batch
ORDER BY c.place
