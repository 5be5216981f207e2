// Records a finished run of a stage.
MATCH (stage:Stage {name: $name})
SET stage += $record, stage.finished = true
