"""Takes merged and rejected concepts out of the graph's picture, in a way that can be undone.

Such a concept is a RetiredConcept and no Concept. The edges that people gave it wait as HAD_SUBJECT
and HAD_BROADER, and a merged one's target has copies of them. So no reader has to know of either.
"""

from kg.graph.connection import Graph


def retire_concepts(graph: Graph) -> None:
    """Retire the merged and rejected concepts. Call it in a transaction, with none retired."""
    for step in ("return_subjects", "withdraw_subjects", "copy_subjects", "move_broader", "retire"):
        graph.write(f"corrections/{step}")


def reinstate_concepts(graph: Graph) -> None:
    """Make them concepts again. Their subjects, which may be many, stay where they are."""
    if graph.holds("RetiredConcept"):
        graph.write("corrections/reinstate")
