"""Facts that are likely to be placeholders, or that cannot be true together with others."""

import numpy as np

from acqad.arabic.normalize import fold_text
from acqad.dataset.rejections import Reason
from acqad.generators.columns import Column, Mask
from acqad.generators.index.tables import FactFlag
from acqad.generators.job import Workspace
from acqad.generators.mining.conditions import find_class_sets_with
from acqad.generators.mining.contested_facts import compute_contest_codes
from acqad.generators.mining.suitability import read_numbers
from acqad.generators.rejections import encode_reason
from acqad.kg.model import Entity
from acqad.kg.wikidata.items import DIED
from acqad.queries.lexicon import AREA, BORN, FOUNDED, OCCUPATION, POPULATION, RELEASED, SETTLEMENT_CLASSES

MIN_LIFE_SPAN, MAX_LIFE_SPAN = 15, 105
"""In years. Outside these, one of the dates is mostly wrong, so both need a second source."""
MAX_YEARS_TO_LINKED_DATE = (
    ("P22", BORN, BORN, -12),
    ("P25", BORN, BORN, -12),
    ("P26", DIED, BORN, -10),
    ("P50", RELEASED, BORN, -10),
    ("P57", RELEASED, BORN, -15),
    ("P112", FOUNDED, BORN, -10),
    ("P54", BORN, FOUNDED, 45),
    ("P69", DIED, FOUNDED, 0),
)
MIN_YEARS_TO_LINKED_DATE = (
    ("P22", BORN, DIED, -1),
    ("P25", BORN, DIED, 0),
    ("P26", BORN, DIED, 10),
    ("P57", RELEASED, DIED, -3),
    ("P112", FOUNDED, DIED, -1),
)
"""Each row has a link, a date of its subject, a date of its value, and a limit on the second year minus the first."""
MAX_AGES_AT_FOUNDING = (("P54", 40), ("P69", 70))
"""Each row has a link, and the age of its subject at the founding of its value beyond which it meant a predecessor."""
MIN_EARLY_MEMBER_COUNT = 2
MAX_SETTLEMENT_AREA = 50_000
YEAR_LIKE_AREAS = (1600, 2025)
MAX_POPULATION_OF_YEAR_LIKE_AREA = 500_000
"""Where a bot has shifted the columns of a town's row, its area in km² is the year of its founding."""
_FIRST_OF_JANUARY = 101


def compute_implausibility_codes(workspace: Workspace) -> Column:
    """Return the code of each fact's rejection, or ACCEPTED."""
    codes = compute_contest_codes(workspace)
    codes[_find_late_foundings(workspace)] = encode_reason(Reason.CONTESTED)
    for find_facts in (
        _find_implausible_life_dates,
        _find_impossible_links,
        _find_links_to_other_roles,
        _find_implausible_figures,
    ):
        codes[find_facts(workspace)] = encode_reason(Reason.IMPLAUSIBLE)
    codes[_find_placeholder_dates(workspace)] = encode_reason(Reason.UNCORROBORATED)
    return codes


def _list_facts(workspace: Workspace, *property_ids: str) -> Column:
    index = workspace.index
    return np.concatenate([index.list_facts(index.property_numbers[each]) for each in property_ids])


def _read_numbers(workspace: Workspace, property_id: str) -> Column:
    return workspace.compute_once(read_numbers, property_id)


def _lack_second_source(workspace: Workspace, facts: Column) -> Mask:
    return np.asarray(workspace.index.facts.flags[facts] & FactFlag.CORROBORATED.value == 0)


def _find_placeholder_dates(workspace: Workspace) -> Column:
    """Imports wrote a birth in 1900 for "20th century" and for no date, and a death on 1 January for its year."""
    table, births, deaths = workspace.index.facts, _list_facts(workspace, BORN), _list_facts(workspace, DIED)
    births = births[(table.number[births] == 1900) & np.isin(table.month_day[births], (0, _FIRST_OF_JANUARY))]
    deaths = deaths[(table.month_day[deaths] == _FIRST_OF_JANUARY) & _lack_second_source(workspace, deaths)]
    return np.concatenate((births, deaths))


def _find_implausible_life_dates(workspace: Workspace) -> Column:
    dates = _list_facts(workspace, BORN, DIED)
    spans = (_read_numbers(workspace, DIED) - _read_numbers(workspace, BORN))[workspace.index.facts.subject[dates]]
    is_unusual = (spans < MIN_LIFE_SPAN) | (spans > MAX_LIFE_SPAN)
    return np.asarray(dates[(spans < 0) | (is_unusual & _lack_second_source(workspace, dates))])


def _find_impossible_links(workspace: Workspace) -> Column:
    """Find a director who was born after the film, and the like. Such a link mostly leads to a namesake."""
    table, impossible = workspace.index.facts, []
    for limits, is_beyond in ((MAX_YEARS_TO_LINKED_DATE, np.greater), (MIN_YEARS_TO_LINKED_DATE, np.less)):
        for property_id, subject_date, value_date, limit in limits:
            links = _list_facts(workspace, property_id)
            subject_years = _read_numbers(workspace, subject_date)[table.subject[links]]
            value_years = _read_numbers(workspace, value_date)[table.value[links]]
            impossible.append(links[is_beyond(value_years - subject_years, limit)])
    return np.concatenate(impossible)


def _find_links_to_other_roles(workspace: Workspace) -> Column:
    """Find a director whose lead is a footballer's, and the like, unless two sources give the link."""
    index, links = workspace.index, []
    for number, entry in enumerate(workspace.entries):
        if entry.value_words and entry.kind == "entity":
            facts = _list_facts(workspace, entry.id)
            facts = facts[(index.facts.entry[facts] == number) & _lack_second_source(workspace, facts)]
            words, values = list(map(fold_text, entry.value_words)), index.facts.value[facts]
            others = [node for node in np.unique(values).tolist() if _has_other_role(index.read_entity(node), words)]
            links += facts[np.isin(values, others)].tolist()
    return np.array(links, np.int64)


def _has_other_role(entity: Entity, words: list[str]) -> bool:
    text = fold_text(" ".join((*entity.lead, *(fact.text for fact in entity.facts.get(OCCUPATION, ())))))
    return bool(entity.lead) and not any(word in text for word in words)


def _find_late_foundings(workspace: Workspace) -> Column:
    """Find the founding dates that came too late for several players or alumni, and so are those of a refounding."""
    table, foundings, early_values = workspace.index.facts, _list_facts(workspace, FOUNDED), []
    for property_id, max_age in MAX_AGES_AT_FOUNDING:
        links = _list_facts(workspace, property_id)
        birth_years = _read_numbers(workspace, BORN)[table.subject[links]]
        ages = _read_numbers(workspace, FOUNDED)[table.value[links]] - birth_years
        early_values.append(table.value[links[ages > max_age]])
    early_counts = np.bincount(np.concatenate(early_values), minlength=workspace.index.node_count)
    return np.asarray(foundings[early_counts[table.subject[foundings]] >= MIN_EARLY_MEMBER_COUNT])


def _find_implausible_figures(workspace: Workspace) -> Column:
    """Find all the quantities of a settlement whose area cannot be right."""
    index, areas = workspace.index, _read_numbers(workspace, AREA)
    is_year = (areas >= YEAR_LIKE_AREAS[0]) & (areas <= YEAR_LIKE_AREAS[1]) & (areas == np.floor(areas))
    is_wrong = is_year & (_read_numbers(workspace, POPULATION) < MAX_POPULATION_OF_YEAR_LIKE_AREA)
    is_wrong |= areas > MAX_SETTLEMENT_AREA
    is_wrong &= find_class_sets_with(index, SETTLEMENT_CLASSES)[index.nodes.class_set]
    is_quantity = workspace.make_entry_column(lambda entry: entry.category == "quantity")
    figures = np.flatnonzero(is_wrong[index.facts.subject])
    return np.asarray(figures[is_quantity[index.facts.entry[figures]]])
