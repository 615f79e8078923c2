"""Finding the frequent paths and trees with one answer that no hop type covers."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import networkx as nx
import numpy as np

from acqad.generators.columns import Column, Mask, expand_ranges
from acqad.generators.job import Workspace
from acqad.generators.mining.matching import PatternMatcher
from acqad.generators.mining.uniqueness import find_identifying_facts
from acqad.generators.preview import preview_hop_type
from acqad.generators.rejections import ACCEPTED
from acqad.kg.iris import is_wikidata_property
from acqad.queries.hop_type import HopType, HopTypeHeader
from acqad.queries.lexicon import Lexicon
from acqad.queries.pattern import ANCHOR, OTHER, Edge, Pattern, PatternStep, make_chain

SAMPLED_BLOCKS = 2
MAX_PATHS = 5000


class DiscoveredPath(NamedTuple):
    properties: tuple[str, ...]
    """The property of each step. A step with several clues has their properties joined by a plus sign."""
    row_count: int
    """How many of the sampled anchors give a question."""
    name: str
    query: str


class _Clue(NamedTuple):
    property_id: str
    is_attribute: bool
    """Whether the hidden node is the subject of the triple, and not one of the values of a list."""


def discover_paths(
    workspace: Workspace, hop_types: Sequence[HopType], *, max_steps: int, min_rows: int
) -> list[DiscoveredPath]:
    """Return the paths and trees of up to `max_steps` steps with `min_rows` matches or more, most frequent first."""
    successors, lexicon = _build_property_graph(workspace, min_rows), workspace.lexicon
    discovered: list[DiscoveredPath] = []
    paths: list[tuple[str, ...]] = [(property_id,) for property_id in successors]
    tails = list(paths)
    for step_count in range(2, max_steps + 1):
        longer_paths = [(*path, following) for path in paths for following in successors[path[-1]]][:MAX_PATHS]
        row_counts = {path: _count_rows(workspace, make_chain(path)) for path in longer_paths}
        paths = [path for path in longer_paths if row_counts[path] >= min_rows]
        discovered += [
            DiscoveredPath(path, row_counts[path], *_write_query(path, lexicon))
            for path in paths
            if not any(_covers_path(hop_type, path, lexicon) for hop_type in hop_types)
        ]
        tails += paths if step_count < max_steps else []
    for clues, tail in _list_trees(workspace, tails, min_rows):
        pattern = _make_tree(clues, tail)
        is_covered = any(_covers_tree(hop_type, pattern, lexicon) for hop_type in hop_types)
        if not is_covered and (row_count := _count_rows(workspace, pattern)) >= min_rows:
            name, query = _write_query(tail, lexicon, clues)
            # Wording and the search for rivals in text reject many of a tree's matches, and sometimes all.
            questions, _ = preview_hop_type(workspace, HopType(name, "", HopTypeHeader(), pattern), min_rows)
            if len(questions) == min_rows:
                properties = (" + ".join(clue.property_id for clue in clues), *tail)
                discovered.append(DiscoveredPath(properties, row_count, name, query))
    return sorted(discovered, key=lambda each: (-each.row_count, each.name))


def _build_property_graph(workspace: Workspace, min_count: int) -> nx.DiGraph[str]:
    """Link each property to those that at least `min_count` of its values have."""
    index, facts = workspace.index, workspace.index.facts
    is_worded = workspace.make_entry_column(lambda entry: bool(entry.phrases))
    is_usable = (facts.value_code == ACCEPTED) & is_worded[facts.entry] & (facts.property < index.property_count)
    graph: nx.DiGraph[str] = nx.DiGraph()
    for number, property_id in enumerate(index.header.properties):
        links = index.list_facts(number)
        values, uses = np.unique(facts.value[links[is_usable[links] & (facts.value[links] >= 0)]], return_counts=True)
        owners, following = expand_ranges(*index.find_by_subject(values, None))
        owners, following = owners[is_usable[following]], following[is_usable[following]]
        counts = np.bincount(facts.property[following], uses[owners])
        graph.add_edges_from((property_id, index.header.properties[n]) for n in np.flatnonzero(counts >= min_count))
    return graph


def _list_trees(
    workspace: Workspace, tails: Sequence[tuple[str, ...]], min_count: int
) -> list[tuple[tuple[_Clue, ...], tuple[str, ...]]]:
    """Return sets of clues that may identify `min_count` entities, each with a path that leads on from those."""
    index, facts = workspace.index, workspace.index.facts
    trees = []
    for clues, nodes in _iterate_clue_sets(workspace, min_count):
        following = expand_ranges(*index.find_by_subject(nodes, None))[1]
        counts = np.bincount(facts.property[following[facts.value_code[following] == ACCEPTED]], minlength=1)
        frequent_ids = {index.header.properties[n] for n in np.flatnonzero(counts[: index.property_count] >= min_count)}
        frequent_ids -= {clue.property_id for clue in clues}
        # Attributes and one more fact of their subject would be in one paragraph.
        min_length = 1 + all(clue.is_attribute for clue in clues)
        trees += [(clues, tail) for tail in tails if tail[0] in frequent_ids and len(tail) >= min_length]
    return trees[:MAX_PATHS]


def _iterate_clue_sets(workspace: Workspace, min_count: int) -> Iterator[tuple[tuple[_Clue, ...], Column]]:
    """Yield two or three attributes, or a list and one more clue, with the nodes that they may identify."""
    index, facts = workspace.index, workspace.index.facts
    has_clue: dict[_Clue, Mask] = {}
    for number, property_id in enumerate(index.header.properties):
        entries, property_facts = workspace.lexicon.by_id[property_id], index.list_facts(number)
        for is_attribute, ends in ((True, facts.subject), (False, facts.value)):
            if any(entry.clues if is_attribute else entry.value_clues for entry in entries):
                has_clue[_Clue(property_id, is_attribute)] = mask = np.zeros(index.node_count + 1, np.bool_)
                mask[ends[property_facts]] = True
    attributes = [clue for clue in has_clue if clue.is_attribute]
    lists = [clue for clue in has_clue if not clue.is_attribute]
    list_sets = [(clue, other) for clue in lists for other in (clue, *attributes)]
    for clues in (*combinations(attributes, 2), *combinations(attributes, 3), *list_sets):
        is_described = np.logical_and.reduce([has_clue[clue][:-1] for clue in clues])
        if np.count_nonzero(is_described) < min_count:
            continue
        nodes = np.flatnonzero(is_described)
        if clues[0].is_attribute:
            numbers = tuple(index.property_numbers[clue.property_id] for clue in clues)
            nodes = np.unique(facts.subject[find_identifying_facts(workspace, numbers)])
        yield clues, nodes


def _make_tree(clues: Sequence[_Clue], tail: tuple[str, ...]) -> Pattern:
    """Return the pattern that finds a node by `clues`, and follows `tail` from it."""
    chain = make_chain(("", *tail))
    leaves, node = (ANCHOR, OTHER, f"{ANCHOR}_third")[: len(clues)], chain.edges[0].target
    edges = [Edge(leaf, node, *clue) for leaf, clue in zip(leaves, clues, strict=True)]
    steps = [PatternStep(edge.target, "value", (index,)) for index, edge in enumerate(chain.edges[1:], len(clues))]
    first_step = PatternStep(node, "constraint", tuple(range(len(clues))))
    return Pattern(edges=(*edges, *chain.edges[1:]), steps=(first_step, *steps), leaves=leaves)


def _count_rows(workspace: Workspace, pattern: Pattern) -> int:
    matcher = PatternMatcher(workspace, HopType("", "", HopTypeHeader(), pattern))
    blocks = range(min(matcher.count_blocks(), SAMPLED_BLOCKS))
    tables = (matcher.match_block(block, np.array([True]), Counter()) for block in blocks)
    return sum(int(rows.is_candidate.sum()) if pattern.has_constraint else len(rows) for rows in tables)


def _covers_tree(hop_type: HopType, tree: Pattern, lexicon: Lexicon) -> bool:
    """Return whether `hop_type` has the same clues, in any order, and the same path after them."""
    pattern, clue_count = hop_type.pattern, len(tree.leaves)
    if (
        hop_type.header.kind not in ("chain", "intersection")
        or pattern.steps[0].edge_indexes != tree.steps[0].edge_indexes
    ):
        return False
    clues, tree_clues = (
        sorted((e.predicate, e.is_inverse) for e in each.edges[:clue_count]) for each in (pattern, tree)
    )
    tail = tuple(edge.predicate for edge in tree.edges[clue_count:])
    return clues == tree_clues and _matches_path(hop_type, pattern.edges[clue_count:], tail, lexicon)


def _covers_path(hop_type: HopType, path: tuple[str, ...], lexicon: Lexicon) -> bool:
    return hop_type.header.kind == "chain" and _matches_path(hop_type, hop_type.pattern.edges, path, lexicon)


def _matches_path(hop_type: HopType, edges: Sequence[Edge], path: tuple[str, ...], lexicon: Lexicon) -> bool:
    if len(edges) != len(path) or any(edge.is_inverse for edge in edges):
        return False
    is_in_range = lexicon.by_id[path[-1]][0].category in hop_type.header.values
    return all(
        edge.predicate == property_id or (edge.has_variable_predicate and is_in_range)
        for edge, property_id in zip(edges, path, strict=True)
    )


def _write_query(path: tuple[str, ...], lexicon: Lexicon, clues: Sequence[_Clue] = ()) -> tuple[str, str]:
    """Return a name and the text of an `.rq` file, for `path` from ?anchor or from the node that `clues` find."""
    # A property's last entry is its most general one.
    entry_names = {entry.id: name.removeprefix("any_") for name, entry in lexicon.properties.items()}
    names = [entry_names[property_id] for property_id in reversed(path)]
    name, summary = "_of_".join(names), " of the ".join(names)
    if clues:
        clue_names = [entry_names[clue.property_id] for clue in clues]
        head = "subject" if clues[0].is_attribute else "value"
        name += f"_of_{head}_by_{'_and_'.join(clue_names)}"
        summary += f" of the {head} that is known by {' and '.join(clue_names)}"
    triples = ""
    for edge in (_make_tree(clues, path) if clues else make_chain(path)).edges:
        prefix = "wdt" if is_wikidata_property(edge.predicate) else "acq"
        triples += f"  ?{edge.subject} {prefix}:{edge.predicate} ?{edge.object} .\n"
    return name, f"#+ summary: The {summary.replace('_', ' ')}\nSELECT * WHERE {{\n{triples}}}\n"
