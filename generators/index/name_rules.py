"""The rules that compare the names of nodes. A name is the words of a label between single spaces."""

import re
from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from acqad.generators.columns import Column, Mask, count_equals, is_in_sorted
from acqad.generators.index.records import to_column
from acqad.generators.index.tables import make_pair_keys

MAX_PLACE_WORDS = 3
"""The longest name of a place that is searched for in another name."""
MAX_SURNAME_BEARERS = 3
"""More people with one last word in their names are likely to have namesakes that the graph lacks."""

MIN_TWIN_BEARERS = 20
"""A word of one name alone is taken for a typing error if this many names have its near twin."""
MIN_TYPO_LENGTH = 4
MIN_GIVEN_NAME_BEARERS = 10
MIN_LINKS_TO_FAMOUS_PLACE = 20
MIN_SKELETON_LENGTH = 5

_LONG_VOWELS = "اوي"
_JOINED_NAME = re.compile("و[^اوي]...")
"""A name that may be read as و and another name."""
_SPACE = pa.scalar(" ", pa.large_string())
_STEM_PATTERNS = (
    ("^ب(.*)$", r"\1"),
    *((f"^{pattern}يه?$", stem) for pattern in ("(ال.*)", "ال(.*)") for stem in (r"\1", r"\1ه")),
)
"""How a place's name is derived from a prefixed word or a nisba."""


def find_common_surnames(names: pa.Array, is_person: Mask) -> Column:
    """Return the people whose names end in a word that too many others' do."""
    people = np.flatnonzero(is_person)
    words = pc.split_pattern(names.take(people), " ")
    surnames = pc.dictionary_encode(words.flatten().take(to_column(words.offsets)[1:] - 1))
    return np.asarray(people[count_equals(to_column(surnames.indices)) > MAX_SURNAME_BEARERS])


def find_misread_names(names: pa.Array, is_person: Mask) -> Column:
    """Return the people whose names have a likely typing error, are one common word, or read as another after و."""
    people = np.flatnonzero(is_person)
    lists = pc.split_pattern(names.take(people), " ")
    words = pc.dictionary_encode(lists.flatten())
    numbers, spellings = to_column(words.indices), words.dictionary
    counts = np.bincount(numbers, minlength=len(spellings))
    is_common = counts >= MIN_TWIN_BEARERS
    common_words = spellings.filter(is_common).to_pylist()
    typos = pa.array({typo for word in common_words for typo in _iterate_typos(word)}, spellings.type)
    is_doubtful = (to_column(pc.is_in(spellings, typos)) & (counts == 1))[numbers]
    remainders = pa.array([word[1:] for word in common_words if _JOINED_NAME.match(word)], spellings.type)
    firsts = to_column(lists.offsets)[:-1]
    is_doubtful[firsts] |= to_column(pc.is_in(spellings, remainders))[numbers[firsts]]
    mononyms = firsts[np.diff(to_column(lists.offsets)) == 1]
    is_doubtful[mononyms] |= counts[numbers[mononyms]] >= MIN_GIVEN_NAME_BEARERS
    return np.asarray(people[to_column(lists.value_parent_indices())[is_doubtful]])


def _iterate_typos(word: str) -> Iterator[str]:
    """Yield `word` with two inner letters swapped, and with a letter inserted that makes a cluster after a vowel."""
    if len(word) < MIN_TYPO_LENGTH:
        return
    for index in range(1, len(word) - 1):
        if word[index] != word[index + 1]:
            yield word[:index] + word[index + 1] + word[index] + word[index + 2 :]
        if word[index - 1] in _LONG_VOWELS and set(word[index : index + 2]).isdisjoint(_LONG_VOWELS):
            yield from (word[:index] + letter + word[index:] for letter in "بتثجحخدذرزسشصضطظعغفقكلمنه")


def find_respelt_places(names: pa.Array, is_place: Mask, link_counts: Column) -> Column:
    """Return the places whose names differ only in ا and ي from that of a famous place: ولنغتون, ويلينغتون."""
    places = np.flatnonzero(is_place)
    skeletons = pc.replace_substring_regex(names.take(places), "([^ ])[اي]+", r"\1")
    is_long = to_column(pc.utf8_length(skeletons)) >= MIN_SKELETON_LENGTH
    groups, counts = to_column(pc.dictionary_encode(skeletons).indices), link_counts[places]
    max_counts = np.zeros(len(places), counts.dtype)
    np.maximum.at(max_counts, groups, counts)
    is_overshadowed = max_counts[groups] >= np.maximum(MIN_LINKS_TO_FAMOUS_PLACE, 4 * counts)
    return np.asarray(places[is_long & is_overshadowed])


def find_revealing_names(names: pa.Array, homes: Column, is_place: Mask) -> Column:
    """Return the nodes whose names contain that of another place with the same home: نادي هرتا برلين."""
    nodes = np.flatnonzero(homes >= 0)
    names, homes, is_place = names.take(nodes), homes[nodes], is_place[nodes]
    places = pc.dictionary_encode(names.filter(is_place))
    place_keys = np.sort(make_pair_keys(to_column(places.indices), homes[is_place]))
    owners, parts = zip(*_iterate_name_parts(names), strict=True)
    numbers = to_column(pc.index_in(pa.chunked_array(parts), places.dictionary).fill_null(-1))
    candidates = np.concatenate(owners)[numbers >= 0]
    is_revealing = is_in_sorted(place_keys, make_pair_keys(numbers[numbers >= 0], homes[candidates]))
    return np.asarray(nodes[candidates[is_revealing]])


def _iterate_name_parts(names: pa.Array) -> Iterator[tuple[Column, pa.Array]]:
    """Yield the runs of words that are shorter than a name, and the stems of its later words, with its index."""
    lists = pc.split_pattern(names, " ")
    words, owners, offsets = lists.flatten(), to_column(lists.value_parent_indices()), to_column(lists.offsets)
    positions, counts = np.arange(len(words)) - offsets[owners], np.diff(offsets)[owners]
    for length in range(1, MAX_PLACE_WORDS + 1):
        starts = np.flatnonzero((length < counts) & (positions + length <= counts))
        run = [words.take(starts + index) for index in range(length)]
        yield owners[starts], pc.binary_join_element_wise(*run, _SPACE)
    has_prefix = to_column(pc.or_(pc.starts_with(words, "ب"), pc.starts_with(words, "ال"))) & (positions > 0)
    owners, prefixed = owners[has_prefix], pc.dictionary_encode(words.filter(has_prefix))
    for pattern, stem in _STEM_PATTERNS:
        is_match = to_column(pc.match_substring_regex(prefixed.dictionary, pattern))[to_column(prefixed.indices)]
        stems = pc.replace_substring_regex(prefixed.dictionary, pattern, stem)
        yield owners[is_match], stems.take(prefixed.indices.filter(is_match))
