// The $limit concepts that are most related to some papers, other than the $relatives.
// include filters/papers
WITH collect(p) AS own, $relatives AS relatives
// include analysis/association
RETURN other.id AS id, shared, size(own) AS papers, lift ORDER BY association DESC, id LIMIT $limit
