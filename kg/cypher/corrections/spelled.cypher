// The institutions or venues that have this $id or one of these $anchors.
CALL () {
  MATCH (n:Institution) WHERE $kind = 'institution' RETURN n
  UNION ALL
  MATCH (n:Venue) WHERE $kind = 'venue' RETURN n
}
WITH n, coalesce(n._anchors, [n.id]) AS anchors WHERE n.id = $id OR any(anchor IN anchors WHERE anchor IN $anchors)
RETURN n.id AS id, n.name AS name, anchors
