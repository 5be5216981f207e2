// Drops a `held` tag or edge whose stage is running again, unless a correction bars the stage from making it anew.
WITH held WHERE held.outdated IS NULL SET held.outdated = true WITH held WHERE NOT held.barred DELETE held
