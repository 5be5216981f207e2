// For each page in $titles, which of its $neighbours nearest pages are in $accepted. Nearness is
// Milne and Witten's: two pages are close when the same pages link to both.
WITH COUNT { (:Page) } AS pages
UNWIND $titles AS title
MATCH (page:Page {title: title})
CALL (page, pages) {
  WITH COUNT { (page)<-[:LINKS_TO]-() } AS own
  MATCH (page)<-[:LINKS_TO]-()-[:LINKS_TO]->(other)
  WHERE other <> page
  WITH own, other, count(*) AS shared
  WITH own, other, toFloat(shared) AS shared, COUNT { (other)<-[:LINKS_TO]-() } AS its
  WITH other, shared,
       CASE WHEN own > its THEN own ELSE its END AS larger,
       CASE WHEN own > its THEN its ELSE own END AS smaller
  ORDER BY log(larger / shared) / log(toFloat(pages) / smaller), other.title
  LIMIT $neighbours
  RETURN collect(other.title) AS nearest
}
RETURN title, size(nearest) AS neighbours, [near IN nearest WHERE near IN $accepted] AS voters
