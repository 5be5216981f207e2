// The ids of some papers.
// include filters/papers
RETURN collect(p.id) AS ids
