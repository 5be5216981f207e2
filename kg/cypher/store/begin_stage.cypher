// Marks a stage unfinished, before it writes.
MERGE (stage:Stage {name: $name})
ON CREATE SET stage += {runs: 0, inputs: '{}', revision: '', model: '', summary: ''}
SET stage.finished = false, stage.is_update = $is_update, stage.options = $options, stage.runs = stage.runs + 1
