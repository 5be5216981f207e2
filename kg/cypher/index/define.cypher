// The indexes of the papers' vectors and words, for queries in Browser.
CREATE VECTOR INDEX paper_vector IF NOT EXISTS
FOR (p:Paper) ON p.embedding
OPTIONS {indexConfig: {`vector.dimensions`: $dimensions, `vector.similarity_function`: 'cosine'}};
CREATE FULLTEXT INDEX paper_text IF NOT EXISTS
FOR (p:Paper) ON EACH [p.title, p.abstract, p.keywords]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'english'}}
