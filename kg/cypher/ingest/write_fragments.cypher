// Keeps annotations and authorships whose paper has not arrived.
UNWIND $rows AS row
MERGE (fragment:Fragment {id: row.id}) SET fragment += row.origin, fragment._shared_ids = row.shared_ids
