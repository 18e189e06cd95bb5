"""Whether a graph can be drawn without crossings, and the faces of such a drawing.

This is the method of Demoucron, Malgrange and Pertuiset: draw a cycle, and then path after path, each in a
face that holds all that its part of the graph is joined to. Levels depend on the faces, so they are found
here and not by a library, whose next version might choose others.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import TypeAlias

Edge: TypeAlias = tuple[int, int]


def neighbours_of(count: int, edges: Sequence[Edge]) -> list[list[int]]:
    neighbours: list[list[int]] = [[] for _ in range(count)]
    for one, other in edges:
        if other not in neighbours[one]:
            neighbours[one].append(other)
            neighbours[other].append(one)
    return neighbours


def faces_of(count: int, edges: Sequence[Edge]) -> list[list[int]] | None:
    """Of the first edge's part. What hangs by one vertex gets an extra edge, so each face is a cycle."""
    neighbours = neighbours_of(count, edges)
    faces = [list(edges[0])]
    #: For each vertex that is drawn, the numbers of its faces.
    around = {vertex: {0} for vertex in edges[0]}
    drawn = {frozenset(edges[0])}
    while True:
        choice: tuple[set[int], list[int]] | None = None
        hanging = None
        for contacts, path in _fragments(neighbours, around, drawn):
            if len(contacts) == 1:
                hanging = hanging or path
                continue
            fitting = set.intersection(*(around[vertex] for vertex in contacts))
            if not fitting:
                return None
            if choice is None or len(fitting) < len(choice[0]):
                choice = fitting, path
        if choice:
            number, path = min(choice[0]), choice[1]
        elif hanging:
            number = max(sorted(around[hanging[0]]), key=lambda each: len(faces[each]))
            path = [*hanging, faces[number][faces[number].index(hanging[0]) - 1]]
        else:
            return faces
        face = faces[number]
        start = face.index(path[0])
        face = face[start:] + face[:start]
        end = face.index(path[-1])
        for vertex in face:
            around[vertex].remove(number)
        faces[number] = face[: end + 1] + path[-2:0:-1]
        faces.append(face[end:] + path[:-1])
        for each in (number, len(faces) - 1):
            for vertex in faces[each]:
                around.setdefault(vertex, set()).add(each)
        drawn.update(map(frozenset, pairwise(path)))


def _fragments(
    neighbours: list[list[int]], around: dict[int, set[int]], drawn: set[frozenset[int]]
) -> list[tuple[list[int], list[int]]]:
    """Each piece that is still to draw: the drawn vertices that it meets, and a path between two of them."""
    found, parents = [], {}
    for contact in around:
        for first in neighbours[contact]:
            if first in around:
                if contact < first and frozenset((contact, first)) not in drawn:
                    found.append(([contact, first], [contact, first]))
            elif first not in parents:
                parents[first] = contact
                piece, ends = [first], {contact: first}
                for vertex in piece:
                    for other in neighbours[vertex]:
                        if other in around:
                            ends.setdefault(other, vertex)
                        elif other not in parents:
                            parents[other] = vertex
                            piece.append(other)
                contacts = list(ends)
                path = [contacts[1], ends[contacts[1]]] if contacts[1:] else [first]
                while path[-1] != contact:
                    path.append(parents[path[-1]])
                found.append((contacts, path[::-1]))
    return found


def top_to_bottom(count: int, edges: Sequence[Edge], first: int, last: int) -> dict[int, int]:
    """Each vertex's place in an order in which all but the ends have a neighbour before, and one after.

    The ends are neighbours, and no part of the graph hangs by one vertex.
    """
    neighbours, order = neighbours_of(count, edges), [first, last]
    while len(order) < count:
        for _, path in _fragments(neighbours, {vertex: set() for vertex in order}, set()):
            start, end = order.index(path[0]), order.index(path[-1])
            after = min(start, end) + 1
            order[after:after] = path[1:-1] if start < end else path[-2:0:-1]
    return {vertex: place for place, vertex in enumerate(order)}


def tangle_in(count: int, edges: Sequence[Edge]) -> list[int]:
    """Of a connected graph, the vertices at the junctions of a part that cannot be drawn, or none."""
    kept = core_of(count, edges)
    # The least graphs that cannot be drawn have four independent cycles.
    if len(kept) - len({end for edge in kept for end in edge}) < 3 or faces_of(count, kept):
        return []
    step = len(kept)
    while step := step // 2:
        for start in range(len(kept) - step, -step, -step):
            fewer = kept[: max(start, 0)] + kept[start + step :]
            if not all(faces_of(count, part) for part in _parts(count, core_of(count, fewer))):
                kept = fewer
    return [
        vertex for vertex, others in enumerate(neighbours_of(count, core_of(count, kept))) if len(others) > 2
    ]


def core_of(count: int, edges: Sequence[Edge]) -> list[Edge]:
    """Without the trees that hang from it."""
    neighbours = neighbours_of(count, edges)
    for vertex in range(count):
        leaf = vertex
        while len(neighbours[leaf]) == 1:
            parent = neighbours[leaf].pop()
            neighbours[parent].remove(leaf)
            leaf = parent
    return [(one, other) for one in range(count) for other in neighbours[one] if one < other]


def _parts(count: int, edges: Sequence[Edge]) -> list[list[Edge]]:
    neighbours, parts, seen = neighbours_of(count, edges), [], set()
    for first, _ in edges:
        if first not in seen:
            part = set(distances_from(neighbours, first))
            seen |= part
            parts.append([edge for edge in edges if edge[0] in part])
    return parts


def distances_from(neighbours: list[list[int]], start: int) -> dict[int, int]:
    distances, found = {start: 0}, [start]
    for vertex in found:
        for other in neighbours[vertex]:
            if other not in distances:
                distances[other] = distances[vertex] + 1
                found.append(other)
    return distances
