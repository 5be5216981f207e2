// The tags of some papers, with those that corrections hold back.
UNWIND $ids AS id
MATCH (p:Paper {id: id})
RETURN id, [(p)-[tag:TAGGED|HAD_TAG]->(c) | tag {.*, concept: c.id, held: type(tag) = 'HAD_TAG'}] AS tags
