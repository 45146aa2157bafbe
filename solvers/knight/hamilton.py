"""A cycle through every node of a graph, found by deciding edges instead of next moves.

Every node needs exactly two of its edges. So a node that has its two drops the rest, and a node with only as many
left as it needs takes them. Those two rules reach across the whole graph, and expose a doomed choice long before a
move-by-move search would walk into it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

Node = int
Edge = tuple[Node, Node]

_FIRST_PATIENCE = 20  # how many contradictions the first attempt may meet before the search restarts


class Undecided(Exception):
    """The search used up its budget: there may be an answer or there may not."""


class _Contradiction(Exception):
    """The choices so far leave a node with too few edges, or too many."""

    def __init__(self, node: Node) -> None:
        self.node = node


def _members(mask: int) -> Iterator[Node]:
    """The nodes of a set in which bit n stands for node n."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


@dataclass
class _Choices:
    undecided: list[int]  # for each node, its undecided neighbours as a bit mask
    needs: list[int]  # how many more edges it needs
    far_end: list[Node]  # for a node at one end of a chain of taken edges, the node at the other end
    taken: list[Edge]
    changed: list[Node]  # the nodes to which the two rules must be applied again

    @classmethod
    def none_made(cls, neighbours: list[int]) -> "_Choices":
        nodes = range(len(neighbours))
        return cls(neighbours[:], needs=[2] * len(nodes), far_end=list(nodes), taken=[], changed=list(nodes))

    def copy(self) -> "_Choices":
        return _Choices(self.undecided[:], self.needs[:], self.far_end[:], self.taken[:], [])

    def drop(self, a: Node, b: Node) -> None:
        if self.undecided[a] >> b & 1:
            self.undecided[a] ^= 1 << b
            self.undecided[b] ^= 1 << a
            self.changed += a, b

    def take(self, a: Node, b: Node) -> None:
        if not self.needs[b]:
            raise _Contradiction(b)
        self.drop(a, b)
        self.taken.append((a, b))
        self.needs[a] -= 1
        self.needs[b] -= 1
        first, last = self.far_end[a], self.far_end[b]
        self.far_end[first], self.far_end[last] = last, first
        if len(self.taken) < len(self.needs) - 1:
            self.drop(first, last)  # it would close a cycle that leaves nodes out

    def settle(self) -> None:
        """Apply the two rules until nothing more follows."""
        while self.changed:
            node = self.changed.pop()
            undecided, needs = self.undecided[node], self.needs[node]
            if not needs:
                for other in _members(undecided):
                    self.drop(node, other)
            elif undecided.bit_count() < needs:
                raise _Contradiction(node)
            elif undecided.bit_count() == needs:
                self.take(node, undecided.bit_length() - 1)


class _Search:
    def __init__(self, nodes: int, seed: int) -> None:
        self.rng = Random(seed)
        # We branch first on nodes that have often caused contradictions, since they are the hard part of the graph.
        self.weights = [1 + self.rng.random() for _ in range(nodes)]

    def complete(self, choices: _Choices, first: Edge, patience: int) -> list[Edge] | None:
        """Take `first` and complete the cycle, or return None if it cannot be done.

        Raises Undecided after more than `patience` contradictions.
        """
        guesses: list[tuple[_Choices, Edge]] = []  # each edge that we guessed, with the choices as they were before it
        edge: Edge | None = first
        while True:
            try:
                if edge:
                    choices.take(*edge)
                choices.settle()
            except _Contradiction as contradiction:
                self.weights[contradiction.node] += 1
                patience -= 1
                if patience < 0:
                    raise Undecided from None
                if not guesses:
                    return None
                choices, wrong = guesses.pop()
                choices.drop(*wrong)
                edge = None
            else:
                if len(choices.taken) == len(choices.needs):
                    return choices.taken
                edge = self.pick(choices)
                guesses.append((choices.copy(), edge))

    def pick(self, choices: _Choices) -> Edge:
        """The edge to guess next: from the node with the least choice for its weight, to a neighbour with little."""
        undecided, weights = choices.undecided, self.weights
        _, node = min((mask.bit_count() / weights[node], node) for node, mask in enumerate(undecided) if mask)
        neighbour = min(
            _members(undecided[node]), key=lambda other: undecided[other].bit_count() + 3 * self.rng.random()
        )
        return node, neighbour


def find_cycle(neighbours: Sequence[Sequence[Node]], first: Edge, seed: int, budget: float) -> list[Node] | None:
    """The nodes of a cycle that opens with the edge `first`, or None if there is no such cycle.

    Raises Undecided after about `budget` contradictions.
    """
    masks = [sum(1 << other for other in others) for others in neighbours]
    search = _Search(len(neighbours), seed)
    patience = _FIRST_PATIENCE
    # One bad early choice can take very long to refute, so restart often, allowing more contradictions each time.
    while budget > 0:
        try:
            edges = search.complete(_Choices.none_made(masks), first, patience)
        except Undecided:
            budget -= patience
            patience += patience // 4
        else:
            return _in_order(edges, first) if edges else None
    raise Undecided


def _in_order(edges: list[Edge], first: Edge) -> list[Node]:
    neighbour_sums = [0] * len(edges)  # each node's two neighbours, added up: subtracting one gives the other
    for a, b in edges:
        neighbour_sums[a] += b
        neighbour_sums[b] += a
    cycle = list(first)
    while len(cycle) < len(edges):
        cycle.append(neighbour_sums[cycle[-1]] - cycle[-2])
    return cycle
