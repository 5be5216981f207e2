// Records a finished run of a stage.
MATCH (stage:Stage {name: $name})
SET stage += {finished: true, inputs: $inputs, revision: $revision, model: $model, summary: $summary}
