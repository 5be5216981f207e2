// The approximate index on the concepts' vectors, for queries in Browser.
CREATE VECTOR INDEX concept_vector IF NOT EXISTS
FOR (c:Concept) ON c.embedding
OPTIONS {indexConfig: {`vector.dimensions`: $dimensions, `vector.similarity_function`: 'cosine'}}
