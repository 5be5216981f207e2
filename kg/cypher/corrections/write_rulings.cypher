// Replaces the rulings.
CALL () { MATCH (r:Ruling) DELETE r }
UNWIND range(0, size($contents) - 1) AS place
CREATE (:Ruling {place: place, content: $contents[place]})
