// Which papers have a keyword, in whatever case their authors wrote it?
WITH null AS keyword  // in quotes; null takes the commonest
CALL (keyword) {
  MATCH (p:Paper)
  UNWIND [each IN p.keywords_lower WHERE keyword IS NULL OR each = toLower(keyword)] AS wanted
  WITH wanted, count(*) AS papers
  RETURN wanted ORDER BY papers DESC, wanted LIMIT 1
}
MATCH (p:Paper) WHERE wanted IN p.keywords_lower
RETURN wanted AS keyword, p.title AS title, p.year AS year, p.id AS paper
ORDER BY year DESC, title
