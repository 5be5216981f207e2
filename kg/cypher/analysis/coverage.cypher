// How many of some papers have each kind of data.
// include filters/papers
RETURN count(p.abstract) AS `an abstract`, count(p.year) AS `a year`, count(p.keywords) AS keywords,
       count(p.institutions) AS addresses, count(p.cited_by) AS `a count of citations`,
       count(coalesce(p._references, p._cited_keys)) AS references
