"""Building the tables of nodes and facts from the entities' records, with the rules that compare entities."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from acqad.dataset.rejections import Reason
from acqad.generators.columns import Column, Mask, compute_order, count_equals, find_runs, is_in_sorted
from acqad.generators.index.name_rules import (
    find_common_surnames,
    find_misread_names,
    find_respelt_places,
    find_revealing_names,
)
from acqad.generators.index.name_table import NameTable
from acqad.generators.index.namesakes import are_distinguished
from acqad.generators.index.numbering import Numbering
from acqad.generators.index.records import get_array, to_column, view_bytes
from acqad.generators.index.tables import (
    FactFlag,
    FactOrders,
    FactTable,
    NodeFlag,
    NodeTable,
    StringColumn,
    make_pair_keys,
    narrow_offsets,
    save_tables,
)
from acqad.generators.rejections import ACCEPTED, encode_reason
from acqad.queries.lexicon import Lexicon

HOME_DEPTH = 2
"""The most links between an entity and the region that it is assigned to."""

_NODE_FIELDS = ["id", "hash", "name", "aliases", "classes", "flags", "gap_mask", "own_namesake_key"]
_CLASS_SEPARATOR = "\0"


class TableBuilder:
    def __init__(self, lexicon: Lexicon, records: pa.Table, numbering: Numbering) -> None:
        self._lexicon, self._entries = lexicon, list(lexicon.properties.values())
        self._namesake_keys = to_column(get_array(records, "namesake_keys").flatten())
        self._nodes = records.select(_NODE_FIELDS).take(numbering.node_rows)
        lists = get_array(records, "facts")
        self._facts, self._subjects = lists.flatten(), numbering.row_nodes[to_column(lists.value_parent_indices())]
        self._values = to_column(pc.index_in(self._facts.field("value_id"), get_array(self._nodes, "id")).fill_null(-1))
        is_date = np.array([entry.kind == "date" for entry in self._entries])[to_column(self._facts.field("entry"))]
        self.names = NameTable(self._nodes, self._facts, self._values, is_date)
        self._node_class_sets, self.class_sets = _number_class_sets(get_array(self._nodes, "classes"))

    def save_tables(self, directory: Path) -> Column:
        """Write the nodes, the facts and their orders. Return the first fact of each property box."""
        nodes, (facts, is_listed) = self._build_nodes(), self._build_facts()
        values = np.where(facts.value >= 0, facts.value, len(nodes.hash) + facts.name)
        value_keys = make_pair_keys(facts.property, values)
        self._apply_mutual_rule(facts, is_listed)
        _reject(facts.subject_code, count_equals(value_keys) > 1, Reason.SEVERAL_SUBJECTS)
        _apply_name_rules(nodes, facts)
        self._assign_homes(nodes, facts)
        self._flag_names(nodes, facts)
        for name, table in {"nodes": nodes, "facts": facts, "orders": _build_orders(nodes, facts, value_keys)}.items():
            save_tables(table, directory, f"{name}.")
        return np.flatnonzero((facts.box >= 0) & (facts.list_start == np.arange(len(facts.box)))).astype(np.int32)

    def _build_nodes(self) -> NodeTable:
        records, flags = self._nodes, to_column(self._nodes["flags"]).copy()
        is_distinguished = are_distinguished(to_column(records["own_namesake_key"]), self._namesake_keys)
        flags[is_distinguished] |= NodeFlag.CLEAR_NAME.value
        return NodeTable(
            id=_make_string_column(get_array(records, "id")),
            hash=to_column(records["hash"]),
            name=self.names.node_names,
            class_set=self._node_class_sets,
            flags=flags,
            gap_mask=to_column(records["gap_mask"]),
            home=np.full(len(records), -1, np.int32),
            region_weight=np.zeros(len(records), np.int64),
        )

    def _build_facts(self) -> tuple[FactTable, Mask]:
        """Return the table, and `is_listed` of its facts."""
        records, keys = self._facts, make_pair_keys(self._subjects, to_column(self._facts.field("property")), 16)
        order = compute_order(keys)
        columns = {
            field.name: to_column(records.field(field.name))[order]
            for field in records.type
            if pa.types.is_primitive(field.type)
        }
        hashes, has_box, is_listed = (columns.pop(name) for name in ("hash", "has_box", "is_listed"))
        starts, ends = find_runs(keys[order])
        box_numbers = np.cumsum(has_box & (starts == np.arange(len(starts)))) - 1
        facts = FactTable(
            key=keys[order],
            subject=self._subjects[order],
            value=self._values[order],
            name=self.names.fact_names[order],
            clue_name=self.names.clue_names[order],
            list_start=starts.astype(np.int32),
            list_size=(ends - starts).astype(np.int32),
            hash_sum=np.concatenate((np.zeros(1, np.uint64), np.cumsum(hashes, dtype=np.uint64))),
            mention=_make_string_column(records.field("mention").take(order)),
            owner=self._subjects[order],
            box=np.where(has_box, 2 * len(self._nodes) + box_numbers, -1).astype(np.int32),
            **columns,
        )
        return facts, is_listed

    def _apply_mutual_rule(self, facts: FactTable, is_listed: Mask) -> None:
        """If B has A as a value of a mutual property, and A does not have B, then A's values are incomplete."""
        links = np.flatnonzero(facts.value >= 0)
        reverse_keys = make_pair_keys(facts.value[links], facts.property[links], 16)
        triples = np.sort(make_pair_keys(facts.list_start[links], facts.value[links]))
        reverse_lists = np.searchsorted(facts.key, reverse_keys)
        has_list = is_in_sorted(facts.key, reverse_keys)
        is_mirrored = has_list & is_in_sorted(triples, make_pair_keys(reverse_lists, facts.subject[links]))
        mirrored = links[is_mirrored]
        facts.owner[mirrored] = np.minimum(facts.subject[mirrored], facts.value[mirrored])
        is_mutual = np.array([entry.mutual for entry in self._entries])[facts.entry[links]]
        is_reliable = is_listed[links] | (facts.flags[links] & FactFlag.COMPLETE_PROPERTY == 0)
        is_incomplete = np.isin(facts.list_start, reverse_lists[has_list & ~is_mirrored & is_mutual & is_reliable])
        facts.flags[is_incomplete] |= FactFlag.INCOMPLETE.value
        _reject(facts.value_code, is_incomplete, Reason.SEVERAL_ANSWERS)
        _reject(facts.list_code, is_incomplete, Reason.INCOMPLETE_LIST)

    def _assign_homes(self, nodes: NodeTable, facts: FactTable) -> None:
        regions = np.flatnonzero(nodes.flags & NodeFlag.REGION)
        nodes.home[regions] = regions
        property_ids = list(self._lexicon.by_id)
        is_first = facts.list_start == np.arange(len(facts.key))
        links = np.flatnonzero((facts.value >= 0) & is_first & (facts.property < len(property_ids)))
        # Of several assignments to one node the last wins, which is that of the least property id.
        links = links[np.argsort(np.argsort(np.argsort(property_ids))[facts.property[links]], kind="stable")[::-1]]
        for _ in range(HOME_DEPTH):
            usable = links[(nodes.home[facts.subject[links]] < 0) & (nodes.home[facts.value[links]] >= 0)]
            nodes.home[facts.subject[usable]] = nodes.home[facts.value[usable]]
        # A region weighs as many questions as may pass through it: the links to it, times its own facts.
        link_counts = np.bincount(facts.value[facts.value >= 0], minlength=len(nodes.home))
        property_counts = np.bincount(facts.subject[is_first], minlength=len(nodes.home))
        nodes.region_weight[regions] = (link_counts * (1 + property_counts))[regions]

    def _flag_names(self, nodes: NodeTable, facts: FactTable) -> None:
        def select_nodes(class_names: set[str]) -> Mask:
            return np.asarray(np.array([not class_names.isdisjoint(each) for each in self.class_sets])[nodes.class_set])

        names, classes = get_array(self._nodes, "name"), self._lexicon.classes.items()
        is_place = select_nodes({name for name, entry in classes if entry.answer_type == "location"})
        nodes.flags[find_revealing_names(names, nodes.home, is_place)] |= NodeFlag.REVEALS_HOME.value
        is_person = select_nodes({name for name, entry in classes if entry.gender == "person"})
        nodes.flags[find_common_surnames(names, is_person)] |= NodeFlag.INDISTINCT.value
        nodes.flags[find_misread_names(names, is_person)] |= NodeFlag.UNIDENTIFIED.value
        link_counts = np.bincount(facts.value[facts.value >= 0], minlength=len(is_place))
        is_local = is_place & (nodes.flags & NodeFlag.REGION == 0)
        nodes.flags[find_respelt_places(names, is_local, link_counts)] |= NodeFlag.UNIDENTIFIED.value


def _make_string_column(strings: pa.Array) -> StringColumn:
    offsets, data = view_bytes(strings)
    return StringColumn(narrow_offsets(offsets), data)


def _number_class_sets(classes: pa.ListArray) -> tuple[Column, list[tuple[str, ...]]]:
    """Return the number of each list of `classes`, and the distinct lists. The empty one is the first."""
    joined = pc.binary_join(classes, pa.scalar(_CLASS_SEPARATOR, pa.large_string()))
    encoded = pc.dictionary_encode(pa.concat_arrays((pa.array([""], joined.type), joined)))
    class_sets = [tuple(each.split(_CLASS_SEPARATOR)) if each else () for each in encoded.dictionary.to_pylist()]
    return to_column(encoded.indices)[1:], class_sets


def _reject(codes: Column, is_rejected: Mask, reason: Reason) -> None:
    codes[is_rejected & (codes == ACCEPTED)] = encode_reason(reason)


def _apply_name_rules(nodes: NodeTable, facts: FactTable) -> None:
    """A step's subject is named in a sub-question. So is the value that an inverse step starts from."""
    is_shared = nodes.flags & (NodeFlag.CLEAR_NAME | NodeFlag.PRIMARY_TOPIC) == 0
    for codes in (facts.value_code, facts.list_code, facts.subject_code, facts.clue_code):
        codes[is_shared[facts.subject]] = encode_reason(Reason.SHARED_NAME)
    _reject(facts.subject_code, (facts.value >= 0) & is_shared[facts.value], Reason.SHARED_NAME)


def _build_orders(nodes: NodeTable, facts: FactTable, value_keys: Column) -> FactOrders:
    class_keys = make_pair_keys(facts.property, nodes.class_set[facts.subject], 16)
    by_class, by_value = compute_order(class_keys), compute_order(value_keys)
    class_keys = class_keys[by_class]
    starts = np.flatnonzero(np.diff(class_keys, prepend=-1))
    return FactOrders(
        by_class=by_class.astype(np.int32),
        class_key=class_keys[starts],
        class_start=np.append(starts, len(by_class)),
        by_value=by_value.astype(np.int32),
        value_key=value_keys[by_value],
    )
