"""The pattern of a hop type: a tree whose root is ?answer and whose leaves are what a question states."""

from typing import Literal

from msgspec import Struct

ANCHOR, ANSWER, OTHER, WHEN = "anchor", "answer", "other", "when"
MAX_DEPTH = 6
MAX_CLUES = 4

type StepMode = Literal["value", "subject", "constraint", "list", "term"]
"""How a step finds its node: as the one value of a subject, as the one subject of a value, as the one entity that
meets several clues, as all the values of a subject, or as the holder of an office on a date."""


class Edge(Struct, frozen=True):
    """One triple, directed from the leaves towards ?answer."""

    source: str
    target: str
    predicate: str
    """A property id, or `?` and a variable's name."""
    is_inverse: bool = False
    """Whether `target` is the triple's subject."""
    is_term: bool = False
    """Whether it is written with p: and ps:, and so matches past holders of an office."""

    @property
    def subject(self) -> str:
        return self.target if self.is_inverse else self.source

    @property
    def object(self) -> str:
        return self.source if self.is_inverse else self.target

    @property
    def has_variable_predicate(self) -> bool:
        return self.predicate.startswith("?")


class PatternStep(Struct, frozen=True):
    target: str
    mode: StepMode
    edge_indexes: tuple[int, ...]


class Condition(Struct, frozen=True):
    """A filter on a variable that the index can evaluate."""

    variable: str
    test: Literal["has_class", "has_other_class", "lacks_class", "is_property", "is_other_property"]
    names: tuple[str, ...]


class YearBound(Struct, frozen=True):
    """A clue that a date is before or after a year."""

    is_before: bool
    year: int


class Pattern(Struct, frozen=True, kw_only=True):
    edges: tuple[Edge, ...]
    steps: tuple[PatternStep, ...]
    """Both are in order of solving, so the last ones lead to ?answer."""
    leaves: tuple[str, ...]
    """?anchor first."""
    constants: dict[str, str] = {}
    """The entity id of each leaf that the query writes as an IRI."""
    year_variables: frozenset[str] = frozenset()
    """The hidden nodes that are years. Each stands for two dates that a filter gives the same year."""
    year_bounds: dict[str, YearBound] = {}
    """By leaf, for the dates that a question states only by a bound."""
    member_filter: Edge | None = None
    """For a count or a superlative: from a member of the list to the leaf that it must have as a value."""
    conditions: tuple[Condition, ...] = ()
    filtered_variables: frozenset[str] = frozenset()
    """The variables that anything besides the edges restricts."""
    needs_store: bool = False
    """Whether the query has filters beyond `conditions`, which the RDF store must evaluate."""
    prologue: str = ""
    body: str = ""
    """The query from its first brace on."""

    @property
    def main_path(self) -> list[Edge]:
        return self.list_path(ANCHOR)

    def list_path(self, leaf: str) -> list[Edge]:
        """Return the edges from `leaf` to ?answer."""
        outgoing = {edge.source: edge for edge in self.edges if edge.target != WHEN}
        path = [outgoing[leaf]]
        while path[-1].target != ANSWER:
            path.append(outgoing[path[-1].target])
        return path

    def get_step(self, edge: Edge) -> PatternStep:
        return next(step for step in self.steps if step.target == edge.target)

    @property
    def has_constraint(self) -> bool:
        return any(step.mode == "constraint" for step in self.steps)

    def find_described_list(self) -> int | None:
        """Return the edge from a leaf to a list, one of whose values is chosen by a clue that is a description."""
        for step in self.steps:
            nested_count = sum(self.edges[index].source not in self.leaves for index in step.edge_indexes)
            for index in step.edge_indexes if step.mode == "constraint" and nested_count else ():
                if self.edges[index].source in self.leaves and not self.edges[index].is_inverse:
                    return index
        return None


class PatternError(Exception):
    """A fault in a query. `word` is searched for in the query to find the line to report."""

    def __init__(self, message: str, word: str = "SELECT") -> None:
        super().__init__(message)
        self.word = word


def make_chain(properties: tuple[str, ...]) -> Pattern:
    """Return the pattern that follows these properties forwards from ?anchor."""
    names = [ANCHOR, *(f"node{index}" for index in range(1, len(properties))), ANSWER]
    edges = tuple(Edge(names[index], names[index + 1], property_id) for index, property_id in enumerate(properties))
    steps = tuple(PatternStep(edge.target, "value", (index,)) for index, edge in enumerate(edges))
    return Pattern(edges=edges, steps=steps, leaves=(ANCHOR,))
