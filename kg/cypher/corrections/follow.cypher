// Notes where the concepts and the papers of entries are now.
UNWIND $rows AS row
MATCH (c:Correction {key: row.key}) SET c += row
