// The citations of `p`: its record's count or, only if no record has one, those inside the corpus. Null if unknown.
CASE WHEN p.cited_by IS NOT NULL THEN p.cited_by
     WHEN EXISTS { MATCH (counted:Paper) USING INDEX counted:Paper(cited_by) WHERE counted.cited_by IS NOT NULL } THEN null
     WHEN EXISTS { ()-[:CITES]->() } THEN COUNT { (p)<-[:CITES]-() } END
