"""The largest matching in a graph, by Edmonds's blossom algorithm."""

from collections.abc import Mapping, Sequence

Graph = Mapping[int, Sequence[int]]


def widest_matching(graph: Graph) -> dict[int, int]:
    """Each matched vertex's partner. Vertices choose in order, and part only to let more be matched."""
    partners: dict[int, int] = {}
    for vertex, neighbours in graph.items():
        free = next((other for other in neighbours if other not in partners), None)
        if vertex not in partners and free is not None:
            partners[vertex], partners[free] = free, vertex
    for vertex in graph:
        if vertex not in partners:
            _Tree(graph, partners, vertex).augment()
    return partners


class _Tree:
    """The alternating paths from an unmatched root, with each odd cycle shrunk into its base."""

    def __init__(self, graph: Graph, partners: dict[int, int], root: int) -> None:
        self._graph, self._partners, self._root = graph, partners, root
        self._bases = {vertex: vertex for vertex in graph}
        self._parents: dict[int, int] = {}
        self._queue = [root]
        self._outer = {root}

    def augment(self) -> None:
        for vertex in self._queue:
            for other in self._graph[vertex]:
                if self._bases[vertex] == self._bases[other] or self._partners.get(vertex) == other:
                    continue
                if other in self._outer:
                    self._shrink(vertex, other)
                elif other not in self._parents:
                    self._parents[other] = vertex
                    if other not in self._partners:
                        self._flip(other)
                        return
                    self._reach(self._partners[other])

    def _reach(self, vertex: int) -> None:
        if vertex not in self._outer:
            self._outer.add(vertex)
            self._queue.append(vertex)

    def _flip(self, end: int | None) -> None:
        while end is not None:
            parent = self._parents[end]
            former = self._partners.get(parent)
            self._partners[end], self._partners[parent] = parent, end
            end = former

    def _way_to_root(self, vertex: int) -> list[int]:
        way = [self._bases[vertex]]
        while way[-1] != self._root:
            way.append(self._bases[self._parents[self._partners[way[-1]]]])
        return way

    def _shrink(self, one: int, other: int) -> None:
        above = set(self._way_to_root(one))
        base = next(vertex for vertex in self._way_to_root(other) if vertex in above)
        cycle: set[int] = set()
        for vertex, across in ((one, other), (other, one)):
            while self._bases[vertex] != base:
                self._parents[vertex], across = across, self._partners[vertex]
                cycle |= {self._bases[vertex], self._bases[across]}
                vertex = self._parents[across]
        for vertex in self._graph:
            if self._bases[vertex] in cycle:
                self._bases[vertex] = base
                self._reach(vertex)
