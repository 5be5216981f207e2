// A row if a paper of this file cites any other.
MATCH (p:Paper)-[:CITES]->() WHERE $file IN p.files
RETURN p.id AS id LIMIT 1
