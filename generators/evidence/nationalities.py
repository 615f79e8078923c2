"""The nisbas in the phrase that defines an entity: هو لاعب كرة قدم أمريكي."""

from functools import lru_cache

from msgspec import Struct

from acqad.arabic.nisbas import Nisba, get_nisba_first_words, parse_nisba
from acqad.generators.evidence import signal_words as signals
from acqad.generators.evidence.cue_matching import CueMatcher, split_context
from acqad.generators.evidence.sentences import CACHED_LEAD_COUNT, Sentence
from acqad.queries.lexicon.cues import NAME, Cue

_PHRASE_STARTS = signals.COPULAS | {NAME, "،", ")"}
_PHRASE_BREAKS = signals.CONJOINED_BREAKS - {"-"}
_PREDICATE_BREAKS = _PHRASE_BREAKS | signals.COPULAS | signals.PREPOSITIONS
_GENDER_BY_COPULA = {"هو": "m", "كان": "m", "وهو": "m", "هي": "f", "كانت": "f", "وهي": "f"}


class NisbaMention(Struct, frozen=True, gc=False):
    start: int
    end: int
    clitics: str
    nisba: Nisba


@lru_cache(maxsize=2 * CACHED_LEAD_COUNT)
def find_nisbas(sentence: Sentence) -> list[NisbaMention]:
    """Return the nisbas of `sentence` that are outside the entity's name."""
    mentions: list[NisbaMention] = []
    first_words, context = _get_conjoined_first_words(), sentence.context
    for index in sentence.find_indexes(first_words):
        word = context[index]
        if word not in first_words or (mentions and index < mentions[-1].end):
            continue
        clitics = "" if word in get_nisba_first_words() else word[0]
        if nisba := parse_nisba([word[len(clitics) :], *context[index + 1 : index + 2]]):
            mentions.append(NisbaMention(index, index + nisba.word_count, clitics, nisba))
    return mentions


@lru_cache(maxsize=1)
def _get_conjoined_first_words() -> frozenset[str]:
    return get_nisba_first_words() | {"و" + word for word in get_nisba_first_words()}


def modifies_entity(sentence: Sentence, mention: NisbaMention, cues: tuple[Cue, ...]) -> bool:
    """Return whether `mention` modifies the noun that defines the entity, and one of `cues` allows that noun."""
    before, after = split_context(sentence.context, mention.start, mention.end)
    if not (signals.ORIGIN_QUALIFIERS.isdisjoint(after[:1]) and signals.NAME_PARTICLES.isdisjoint(before[:1])):
        return False
    nouns = [cue.before[0].words for cue in cues if cue.before]
    if mention.nisba.is_definite:
        return bool(before) and before[0].startswith("ال") and any(before[0] in words for words in nouns)
    phrase = _read_defining_phrase(before)
    if not phrase or (before[0] in signals.PREPOSITIONS):
        return False
    if len(nouns) == len(cues):
        return any(not words.isdisjoint(phrase) for words in nouns)
    copula = before[len(phrase)] if len(phrase) < len(before) else ""
    return _GENDER_BY_COPULA.get(copula, mention.nisba.gender) == mention.nisba.gender


def is_home_country(sentence: Sentence, matcher: CueMatcher, before: list[str]) -> bool:
    """Return whether `before` ends the entity's predicate with من, in place of a nisba: هو كاتب، وشاعر من بولندا."""
    if not matcher.is_nationality or before[:1] != ["من"] or not sentence.is_definition:
        return False
    index = next((index for index, word in enumerate(before) if index and word in _PREDICATE_BREAKS), 0)
    return index > 1 and before[index] in signals.COPULAS and signals.RELATIVES.isdisjoint(before[index:])


def _read_defining_phrase(before: list[str]) -> list[str]:
    """Return the tokens from a nisba back to the start of its phrase; none if that is not the entity's predicate."""
    has_definite_noun = False
    for index, word in enumerate(before):
        if word in _PHRASE_STARTS:
            return before[:index] if signals.RELATIVES.isdisjoint(before[index:]) else []
        # An indefinite nisba cannot modify a definite object: لاعب هوكي على الجليد كندي.
        if word in _PHRASE_BREAKS or (word in signals.PREPOSITIONS and not has_definite_noun):
            return []
        has_definite_noun = word.startswith("ال") or (has_definite_noun and word not in signals.PREPOSITIONS)
    return before
