"""Matching a property's cues against the tokens on both sides of a value."""

from functools import lru_cache

from acqad.generators.evidence import signal_words as signals
from acqad.generators.evidence.sentences import Sentence
from acqad.generators.evidence.subjects import follows_other_subject
from acqad.queries.lexicon.cues import NAME, Cue, parse_cue
from acqad.queries.lexicon.entries import Property

MAX_WILDCARD_TOKENS = 14
MAX_LIST_TOKENS = 45
"""The limit of the wildcard for a `complete` property."""
MAX_ITEM_TOKENS = 5
"""The length limit of a list item that is not a known value."""
NEGATION_WINDOW = 3
"""The number of tokens before a cue in which a negation or a past auxiliary applies to it."""

OTHER_VALUE = "\ufffc"
"""Masks the property's other values in a context."""
SEPARATORS = frozenset(("و", "،"))

_NEGATIONS = signals.add_conjunctions(signals.NEGATIONS)
_NEGATIONS_AND_PAST = signals.add_conjunctions(signals.NEGATIONS | signals.PAST)
_BRACKET_BREAKS = signals.CONJOINED_BREAKS | {"(", ")"}
_LIFE_SPAN_BLOCKERS = signals.add_conjunctions(signals.OFFICES) | signals.COPULAS | {"في", "من", "خلال", "بين"}


type _Steps = tuple[tuple[frozenset[str], bool], ...]


class _CompiledCue:
    """One cue, with the word lists that apply to it under its property."""

    def __init__(self, cue: Cue, entry: Property) -> None:
        before = [(step.words, step.is_optional) for step in cue.before]
        if before:
            before[-1] = (signals.add_conjunctions(before[-1][0]), before[-1][1])
        self.before: _Steps = tuple(before)
        self.after: _Steps = tuple((step.words, step.is_optional) for step in cue.after)
        required = [words for words, is_optional in (*before[::-1], *self.after) if not is_optional]
        # The name and the clitics are not among a sentence's tokens, so a step that allows them is no trigger.
        triggers = [words for words in required if words.isdisjoint((NAME, "ب", "ل", "ك", "و"))] or [frozenset((NAME,))]
        self.outer_trigger, self.inner_trigger = triggers[0], triggers[-1]
        """A matching sentence has a word of each."""
        is_bracketed = any("(" in words for words in required)
        self._breaks = _BRACKET_BREAKS if is_bracketed else signals.CONJOINED_BREAKS
        self._stops_at_conjunction = not (is_bracketed or entry.complete)
        self._wildcard_limit = MAX_LIST_TOKENS if entry.complete else MAX_WILDCARD_TOKENS
        self._negations = _NEGATIONS if entry.lasting else _NEGATIONS_AND_PAST

    def match_steps(self, steps: _Steps, words: list[str], index: int, is_before: bool) -> bool:
        """Return whether `steps` match `words` from `index`, backtracking over optional steps."""
        word_count, step_count = len(words), 0
        for alternatives, is_optional in steps:
            step_count += 1  # noqa: SIM113
            if index < word_count and words[index] in alternatives:
                if not is_optional:
                    index += 1
                elif self.match_steps(steps[step_count:], words, index + 1, is_before):
                    return True
            elif not is_optional:
                return False
            elif not alternatives and step_count < len(steps):
                return self._match_wildcard(steps[step_count:], words, index, is_before)
        return not is_before or self._is_asserted(words, index)

    def _match_wildcard(self, next_steps: _Steps, words: list[str], start: int, is_before: bool) -> bool:
        (next_words, is_next_optional), breaks = next_steps[0], self._breaks
        for index, word in enumerate(words[start : start + self._wildcard_limit + 1], start):
            if (word in next_words or is_next_optional) and self.match_steps(next_steps, words, index, is_before):
                return True
            if word in breaks:
                break
            if word[0] == "و" and self._stops_at_conjunction and signals.may_open_clause(word):
                previous_words = words[index + 1 : index + 2] if is_before else words[index - 1 : index]
                if signals.NAME_INTRODUCERS.isdisjoint(previous_words):
                    break
        return False

    def _is_asserted(self, before: list[str], end: int) -> bool:
        """Return whether a match of `before[:end]` has the entity as its subject, and is not negated."""
        first_word, earlier = before[end - 1] if end else "", before[end:]
        if follows_other_subject(first_word, earlier):
            return False
        if first_word == "(" and not _LIFE_SPAN_BLOCKERS.isdisjoint(earlier):
            return False
        for word in (first_word, *earlier[:NEGATION_WINDOW]):
            if word in self._negations:
                return False
            if word == "،" or (word[:1] == "و" and word not in signals.CLAUSE_BREAKS and signals.may_open_clause(word)):
                break
        return True


class CueMatcher:
    """The cues of one property."""

    def __init__(self, entry: Property) -> None:
        self.entry = entry
        cues = list(map(parse_cue, entry.cues))
        self.nisba_cues = tuple(cue for cue in cues if cue.is_nisba)
        self.is_nationality = any(not cue.before for cue in self.nisba_cues)
        """The property takes the nisba of any defining noun, as a citizenship does."""
        self.definition_cues = [_CompiledCue(cue, entry) for cue in cues if not cue.is_nisba]
        self.general_cues = [_CompiledCue(cue, entry) for cue in cues if not cue.is_definition_only]
        self.triggers = frozenset[str]().union(
            *(cue.outer_trigger | cue.inner_trigger for cue in (*self.definition_cues, *self.general_cues))
        )
        self.verbs = frozenset[str]().union(*(cue.before[-1][0] for cue in self.general_cues if cue.before))
        """The words with which a cue starts, apart from those of the cues that only a definition has."""

    def may_match(self, sentence: Sentence) -> bool:
        """Return whether `sentence` has the trigger word of a cue."""
        return bool(_select_cues(self, sentence))

    def matches(self, sentence: Sentence, before: list[str], after: list[str]) -> bool:
        """Return whether a cue states the value that lies between `before` and `after` in `sentence`."""
        if not self.entry.lasting and not signals.FORMERLY.isdisjoint(after[:2]):
            return False
        cues = _select_cues(self, sentence)
        if not cues:
            return False
        if self._match_from(cues, before, 0, after):
            return True
        if not (self.entry.many and before and before[0] in SEPARATORS):
            return False
        return any(self._match_from(cues, before, start, after) for start in reversed(_find_list_starts(before)))

    def is_filler(self, word: str) -> bool:
        """Return whether `word` may occur between a cue and its value. Before a person, so may a title or a nisba."""
        return word in signals.FILLERS or (self.entry.answer_type == "person" and word.startswith("ال"))

    def _match_from(self, cues: list[_CompiledCue], before: list[str], start: int, after: list[str]) -> bool:
        while True:
            for cue in cues:
                if cue.match_steps(cue.before, before, start, True) and (
                    not cue.after or cue.match_steps(cue.after, after, 0, False)
                ):
                    return True
            if start >= len(before) or not self.is_filler(before[start]):
                return False
            start += 1


@lru_cache(maxsize=8)
def _select_cues(matcher: CueMatcher, sentence: Sentence) -> list[_CompiledCue]:
    return _select_triggered_cues(matcher, matcher.triggers & sentence.vocabulary, sentence.is_definition)


@lru_cache(maxsize=1 << 12)
def _select_triggered_cues(matcher: CueMatcher, triggers: frozenset[str], is_definition: bool) -> list[_CompiledCue]:
    cues = matcher.definition_cues if is_definition else matcher.general_cues
    is_absent = triggers.isdisjoint
    return [cue for cue in cues if not (is_absent(cue.outer_trigger) or is_absent(cue.inner_trigger))]


_MATCHERS: dict[tuple[str, tuple[str, ...]], CueMatcher] = {}


def get_matcher(entry: Property) -> CueMatcher:
    """Return the cached matcher of `entry`, which is itself unhashable."""
    matcher = _MATCHERS.get(key := (entry.id, entry.of))
    if matcher is None or matcher.entry is not entry:
        matcher = _MATCHERS[key] = CueMatcher(entry)
    return matcher


def split_context(context: list[str], start: int, end: int, clitics: str = "") -> tuple[list[str], list[str]]:
    """Return the tokens before and after `context[start:end]`, nearest first. Each clitic is one token."""
    before = [*filter(None, context[:start]), *clitics]
    before.reverse()
    return before, [*filter(None, context[end:])]


def _find_list_starts(before: list[str]) -> list[int]:
    """Return the indexes in `before` at which a list that the value continues may start."""
    starts: list[int] = []
    item_length = 0
    for index, word in enumerate(before):
        if word in SEPARATORS:
            item_length = 0
            continue
        if word in signals.NON_NAMES or word == NAME or (item_length := item_length + 1) > MAX_ITEM_TOKENS:
            break
        starts.append(index + 1)
        if word[0] == "و":
            item_length = 0
    return starts
