"""Facts that the sources agree on, and that the lexicon knows to have rivals in the world."""

import re
from collections.abc import Collection

import numpy as np

from acqad.arabic.nisbas import identify_country
from acqad.dataset.rejections import Reason
from acqad.generators.columns import Column, Mask
from acqad.generators.index.tables import FactFlag, NodeFlag
from acqad.generators.job import Workspace
from acqad.generators.mining.conditions import find_class_sets_with
from acqad.generators.rejections import encode_reason
from acqad.queries.lexicon import POPULATION

_CENSUS = re.compile("[إا]حصاء|(?:حسب|وفق|وفقاً|وفقًا|في) ل?ل?تعداد")
_ESTIMATE = re.compile("تقدير|[يت]قدر")


def compute_contest_codes(workspace: Workspace) -> Column:
    """Return the code of each fact's rejection, or ACCEPTED. SEVERAL_ANSWERS holds only where one value is needed."""
    index, facts = workspace.index, workspace.index.facts
    codes = np.zeros(len(facts.key), np.uint8)
    for number, entry in enumerate(workspace.entries):
        if not (entry.several_for or entry.guessable or entry.contested_in):
            continue
        some = index.list_facts(index.property_numbers[entry.id])
        some = some[facts.entry[some] == number]
        subjects = facts.subject[some]
        codes[some[_match_regions(workspace, entry.several_for)[subjects]]] = encode_reason(Reason.SEVERAL_ANSWERS)
        for fact in some.tolist() if entry.guessable else ():
            if any(each.text in entry.guessable for each in index.read_entity(facts.subject[fact]).facts[entry.id]):
                codes[fact] = encode_reason(Reason.GUESSABLE_VALUE)
        for class_name, regions in entry.contested_in.items():
            is_member = find_class_sets_with(index, [class_name])[index.nodes.class_set[subjects]]
            is_contested = is_member & _match_regions(workspace, regions)[index.nodes.home[subjects]]
            codes[some[is_contested & (facts.flags[some] & FactFlag.CORROBORATED == 0)]] = encode_reason(
                Reason.CONTESTED
            )
    codes[_find_misdated_censuses(workspace)] = encode_reason(Reason.IMPLAUSIBLE)
    return codes


def _list_regions(workspace: Workspace) -> list[tuple[int, str]]:
    nodes = np.flatnonzero(workspace.index.nodes.flags & NodeFlag.REGION).tolist()
    return [(node, _get_region_key(workspace.index.read_entity(node).label)) for node in nodes]


def _get_region_key(name: str) -> str:
    return identify_country(name) or name


def _match_regions(workspace: Workspace, names: Collection[str]) -> Mask:
    """Return whether each node is a region with one of `names`, in any spelling. A last element serves the node -1."""
    keys, is_match = set(map(_get_region_key, names)), np.zeros(workspace.index.node_count + 1, np.bool_)
    is_match[[node for node, key in workspace.compute_once(_list_regions) if key in keys]] = True
    return is_match


def _find_misdated_censuses(workspace: Workspace) -> list[int]:
    """Find the populations that a lead attributes to a census, in a year in which their region held none."""
    index, facts, misdated = workspace.index, workspace.index.facts, []
    figures = index.list_facts(index.property_numbers[POPULATION])
    figures = figures[(facts.year[figures] > 0) & (facts.sentence[figures] >= 0)]
    for region_class in workspace.lexicon.classes.values():
        for region, digits in region_class.census_years.items():
            some = figures[_match_regions(workspace, [region])[index.nodes.home[facts.subject[figures]]]]
            for fact in some[~np.isin(facts.year[some] % 10, digits)].tolist():
                sentence = index.read_paragraph(facts.subject.item(fact)).sentences[facts.sentence.item(fact)]
                if _CENSUS.search(sentence) and not _ESTIMATE.search(sentence):
                    misdated.append(fact)
    return misdated
