// The columns that describe the cited work or paper `w`.
       coalesce(w.author, head([(a)-[:WROTE {position: 1}]->(w) | a.name]), '') AS author, w.year AS year,
       coalesce(w.name, w.title, '[no title]') AS name, cited_by, round(toFloat(cited_by) / lists, 4, 'HALF_EVEN') AS share,
       w:Paper AS in_corpus, w.doi AS doi
