// Notes that all references are linked. While some are text, the next import must compare them all again.
MATCH (store:KgStore) SET store._unlinked = CASE WHEN NOT $has_text THEN [] END
