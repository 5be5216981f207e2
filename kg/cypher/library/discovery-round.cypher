// Which Wikipedia pages would one more round of Shen et al.'s vote make concepts?
WITH 100 AS neighbours,  // how many of a page's nearest pages vote
     1 AS votes,  // how many of those must be concepts already
     300 AS candidates  // the pages to try: those that concepts' pages link to most
CALL (candidates) {
  MATCH (:Concept)-[:DESCRIBED_BY]->(:Page)-[:LINKS_TO]->(page)
  WHERE NOT EXISTS { (page)<-[:DESCRIBED_BY]-() }
  WITH page, count(*) AS links ORDER BY links DESC, page.title
  WITH collect(page) AS linked
  RETURN linked[..candidates] AS tried
}
UNWIND tried AS page
CALL (page, neighbours) {
  // Milne and Witten: two pages are close when the same pages link to both.
  MATCH (page)<-[:LINKS_TO]-()-[:LINKS_TO]->(other) WHERE other <> page
  WITH other, toFloat(count(*)) AS shared
  WITH other, shared, COUNT { (page)<-[:LINKS_TO]-() } AS own, COUNT { (other)<-[:LINKS_TO]-() } AS its
  ORDER BY log(CASE WHEN own > its THEN own ELSE its END / shared)
           / log(toFloat(COUNT { (:Page) }) / CASE WHEN own > its THEN its ELSE own END), other.title
  WITH collect(other) AS nearest
  RETURN [near IN nearest[..neighbours] WHERE EXISTS { (near)<-[:DESCRIBED_BY]-() } | near.title] AS voters
}
WITH page, voters WHERE size(voters) >= votes
RETURN page.title AS page, size(voters) AS votes, voters[..5] AS nearest_voters
ORDER BY votes DESC, page LIMIT 25
