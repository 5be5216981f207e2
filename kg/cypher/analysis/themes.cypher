// Each theme and subtheme. It and each theme that was merged into it have the
// concepts that tell them from the others, and the papers that other groupings add or take away.
MATCH (t:Theme|Subtheme)
WITH t, [t] + COLLECT { MATCH (merged:RetiredTheme) WHERE merged.merged_into = t.id RETURN merged ORDER BY merged.id } AS parts
RETURN t.id AS id, t.name AS name, t.named_by AS named_by, t.summary_by AS summary_by,
       head([(t)-[:IN_THEME]->(parent) | parent.id]) AS parent,
       [part IN parts | part._telling] AS telling, [part IN parts | coalesce(part._regrouped, '[]')] AS regrouped
