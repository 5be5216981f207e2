from graphlib import TopologicalSorter

from hypothesis import given
from hypothesis import strategies as st

from kg.corrections.hierarchy import Constraints, assemble
from kg.graph.hierarchy import Edge

nodes = st.integers(0, 11)
pairs = st.lists(st.tuples(nodes, nodes), min_size=10, max_size=60)


def proposed(pairs):
    return [Edge(child, parent, "topic", 0.5, ()) for child, parent in pairs]


def longest_paths(pairs):
    parents = {}
    for child, parent in pairs:
        parents.setdefault(child, set()).add(parent)
    depth = {}
    for node in TopologicalSorter(parents).static_order():  # raises on a cycle
        depth[node] = max((depth[parent] + 1 for parent in parents.get(node, ())), default=0)
    return depth


def leads(pairs, start, goal):
    return start == goal or any(leads(pairs, p, goal) for c, p in pairs if c == start)


@given(pairs, st.sets(st.tuples(nodes, nodes)), st.sets(nodes, max_size=2))
def test_any_proposals_make_a_shallow_dag_without_shortcuts(offers, rejected, settled):
    thesaurus = [(1, 0), (2, 1)]
    hierarchy = assemble(proposed(offers), Constraints(thesaurus, (), rejected, settled))
    learned = {edge[:2] for edge in hierarchy.edges}
    whole = learned | set(thesaurus)
    assert hierarchy.levels == longest_paths(whole)
    assert max(hierarchy.levels.values()) <= 5
    assert learned <= set(offers) - rejected - set(thesaurus)
    assert not any(child in settled for child, _ in learned)
    assert not any(leads(whole - {pair}, *pair) for pair in learned)


def test_the_earlier_edge_wins_a_cycle_and_a_chain_ends_at_six_levels():
    chain = [(number + 1, number) for number in range(7)]
    hierarchy = assemble(proposed([*chain, (0, 2)]), Constraints())
    assert [edge[:2] for edge in hierarchy.edges] == [*chain[:5], chain[6]]


def test_an_accepted_edge_stays_even_when_others_imply_it():
    constraints = Constraints(fixed=proposed([(2, 0)]))
    hierarchy = assemble(proposed([(0, 2), (2, 1), (1, 0)]), constraints)
    assert {edge[:2] for edge in hierarchy.edges} == {(2, 0), (2, 1), (1, 0)}


def test_a_deep_or_circular_thesaurus_keeps_its_levels():
    thesaurus = [(number + 1, number) for number in range(8)] + [(0, 8)]
    hierarchy = assemble(proposed([(20, 7), (21, 8)]), Constraints(thesaurus))
    assert hierarchy.levels == {number: number for number in range(9)} | {20: 8}
