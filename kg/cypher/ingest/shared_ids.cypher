// The ids that some paper has with a suffix, because another work had them first.
MATCH (p:Paper) WHERE p._shared_ids IS NOT NULL
UNWIND p._shared_ids AS id
RETURN DISTINCT id
