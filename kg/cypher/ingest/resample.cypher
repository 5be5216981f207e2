// Refreshes the planner's statistics: plans made for an empty graph scan where they should seek.
CALL db.prepareForReplanning()
