// The papers that have a vector, each with the key of the text and the encoder that gave it.
MATCH (p:Paper) WHERE p._encoded IS NOT NULL
RETURN collect([p.id, p._encoded]) AS keys
