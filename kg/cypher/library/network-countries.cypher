// Which countries write together, and how many papers?
MATCH (link:Paper) WHERE size(link.countries) > 1
UNWIND link.countries AS name
WITH name AS id, name, link
// include analysis/pairs
