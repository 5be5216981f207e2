// How many edges have the type $kind, which is filled in so that Neo4j looks the number up.
MATCH ()-[:$kind]->() RETURN count(*) AS count
