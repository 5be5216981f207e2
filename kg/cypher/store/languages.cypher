// How many papers there are in each language.
MATCH (p:Paper) WHERE p.language IS NOT NULL
RETURN p.language AS language, count(*) AS papers ORDER BY papers DESC, language <> 'en', language
