"""The dates that a lead states for a property."""

from functools import lru_cache

from msgspec import Struct

from acqad.arabic.dates import DateError, is_hijri, parse_date_parts, read_date
from acqad.generators.evidence import signal_words as signals
from acqad.generators.evidence.cue_matching import MAX_WILDCARD_TOKENS, CueMatcher, split_context
from acqad.generators.evidence.sentences import CACHED_LEAD_COUNT, Sentence
from acqad.generators.evidence.subjects import has_other_subject
from acqad.kg.wikidata.items import DIED
from acqad.queries.lexicon import BORN

MAX_DAY_MONTH_TOKENS = 9
_LEAP_YEAR = 2000
_YEAR_NOUNS = frozenset(("عام", "سنه", "العام"))
_DATE_CONNECTORS = _YEAR_NOUNS | {"من", "شهر", "لعام", "لسنه", "،", "-", "/", "عشر", "و"}
_BCE_SUFFIXES = (["ق", "م"], ["قبل", "الميلاد"])

parse_fact_date = lru_cache(maxsize=1 << 16)(parse_date_parts)


class DateMention(Struct, frozen=True, gc=False):
    start: int
    end: int
    year_index: int
    readings: tuple[tuple[int, ...], ...]
    """Each is (year), (year, month) or (year, month, day). 5/6/1990 has two."""
    has_alternative: bool = False
    """Another date follows it: 1850 أو 1851."""

    def agrees_with(self, expected: tuple[int, ...]) -> bool:
        """Return whether this is the only date offered, and equals `expected` at the lower of their precisions."""
        return not self.has_alternative and (
            expected in self.readings
            or any(reading[: len(expected)] == expected[: len(reading)] for reading in self.readings)
        )


@lru_cache(maxsize=8)
def find_stated_date(sentence: Sentence, matcher: CueMatcher, definition: Sentence) -> DateMention | None:
    """Return the first date of `sentence` that a cue of `matcher` states of the entity that `definition` defines."""
    for date in _scan_dates(sentence) if matcher.may_match(sentence) else ():
        if _is_stated(sentence, matcher, date, definition):
            return date
    return None


def list_later_dates(sentence: Sentence, matcher: CueMatcher, definition: Sentence) -> list[DateMention]:
    """Return the stated dates after the first: أنتج عام 2005، وعرض عام 2006. A person is born and dies once."""
    if matcher.entry.id in (BORN, DIED):
        return []
    return [date for date in _scan_dates(sentence) if _is_stated(sentence, matcher, date, definition)][1:]


def _is_stated(sentence: Sentence, matcher: CueMatcher, date: DateMention, definition: Sentence) -> bool:
    before, after = split_context(sentence.context, date.start, date.end)
    return matcher.matches(sentence, before, after) and not _has_other_subject(sentence, matcher, date, definition)


def dates_other_subject(sentences: list[Sentence], matcher: CueMatcher, expected: tuple[int, ...]) -> bool:
    """Return whether a verb of `matcher` gives the `expected` date to another entity, from which a source took it."""
    return any(
        date.agrees_with(expected) and _has_other_subject(sentence, matcher, date, sentences[0])
        for sentence in sentences
        if not matcher.verbs.isdisjoint(sentence.vocabulary)
        for date in _scan_dates(sentence)
    )


def _has_other_subject(sentence: Sentence, matcher: CueMatcher, date: DateMention, definition: Sentence) -> bool:
    context, is_person = sentence.context, matcher.entry.id in (BORN, DIED)
    if is_person and sentence.index == 0 and context[date.start - 1] == "(":
        return False
    for index in range(date.start - 1, max(date.start - MAX_WILDCARD_TOKENS, 0) - 1, -1):
        if context[index] in matcher.verbs:
            return has_other_subject(sentence, index, date.start, definition, is_person=is_person)
    return False


@lru_cache(maxsize=2 * CACHED_LEAD_COUNT)
def _scan_dates(sentence: Sentence) -> list[DateMention]:
    dates: list[DateMention] = []
    for index in sentence.number_indexes:
        if (not dates or index >= dates[-1].end) and (date := _read_date_at(sentence.tokens, index)):
            dates.append(date)
    return dates


def _read_date_at(tokens: list[str], index: int) -> DateMention | None:
    """Return the date whose year is `tokens[index]`."""
    token, following = tokens[index], tokens[index + 1 : index + 5]
    if not token.isdecimal():
        readings = _read_parts(token) if token.count(".") == 2 else ()
        return DateMention(index, index + 1, index, readings) if readings else None
    is_bce = following[:2] in _BCE_SUFFIXES
    if len(token) > 4 or (len(token) < 3 and not is_bce and following[:1] != ["م"]):
        return None
    if following:
        if not is_bce and following[0] != "او" and (following[0] in signals.NUMBER_MODIFIERS or following[0] == "ه"):
            return None
        is_year_first = len(following) == 4 and following[0] == following[2] and following[0] in "-/"
        if is_year_first and (readings := _read_parts("".join([token, *following]))):
            return DateMention(index, index + 5, index, readings)
    start = index
    while start and index - start < MAX_DAY_MONTH_TOKENS and may_be_in_date(tokens[start - 1]):
        start -= 1
    if (day_month := _read_day_month(tuple(tokens[start:index]))) is None:
        return None
    year = -int(token) if is_bce else int(token)
    readings = tuple([(year, *parts) for parts in day_month[1]])
    has_alternative = "او" in following and (following[2 * is_bce :][:1] == ["او"] or following[:2] == ["م", "او"])
    return DateMention(index - day_month[0], index + 1 + 2 * is_bce, index, readings, has_alternative)


@lru_cache(maxsize=1 << 16)
def may_be_in_date(token: str) -> bool:
    if token[0].isdigit():
        return len(token) <= 2
    if token in _DATE_CONNECTORS or token in ("تشرين", "كانون"):
        return True
    as_month, as_day = f"{token} {_LEAP_YEAR}", f"{token.removeprefix('و')} مايو {_LEAP_YEAR}"
    return is_hijri(as_month) or _has_precision(as_month, 2) or _has_precision(as_day, 3)


def _has_precision(text: str, part_count: int) -> bool:
    return any(len(parts) == part_count for parts in _read_parts(text))


@lru_cache(maxsize=1 << 14)
def _read_day_month(tokens: tuple[str, ...]) -> tuple[int, tuple[tuple[int, ...], ...]] | None:
    """Return how many of the `tokens` before a year are its day and month, and their readings. None for Hijri."""
    if is_hijri(" ".join([*tokens, "1400"])):
        return None
    for start, token in enumerate(tokens):
        if token not in _DATE_CONNECTORS and (readings := _read_parts(" ".join([*tokens[start:], str(_LEAP_YEAR)]))):
            return len(tokens) - start, tuple(parts[1:] for parts in readings)
    return 0, ((),)


def _read_parts(text: str) -> tuple[tuple[int, ...], ...]:
    try:
        return tuple(map(parse_date_parts, read_date(text)))
    except DateError:
        return ()
