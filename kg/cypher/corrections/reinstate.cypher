// Makes the retired concepts concepts again, and puts the thesaurus's edges back as they were given.
CALL () { MATCH ()-[copy:BROADER]->() WHERE copy._merged DELETE copy }
CALL () { MATCH (child)-[held:HAD_BROADER]->(parent) CREATE (child)-[:BROADER]->(parent) DELETE held }
MATCH (c:RetiredConcept)
REMOVE c:RetiredConcept
SET c:Concept
