"""The numbers, with their units, that a lead states for a property."""

from decimal import Decimal
from functools import lru_cache
from itertools import compress, count

from msgspec import Struct

from acqad.arabic.numbers import scan_amount
from acqad.arabic.units import Unit, scan_unit
from acqad.generators.evidence import signal_words as signals
from acqad.generators.evidence.cue_matching import CueMatcher, split_context
from acqad.generators.evidence.sentences import CACHED_LEAD_COUNT, Sentence

MAX_AMOUNT_TOKENS = 12
MAX_UNIT_TOKENS = 5
MAX_ROUNDING_ERROR = Decimal("0.05")
MAX_CONVERSION_ERROR = Decimal("0.005")
"""Both errors are relative to the fact's value."""

_ONE = Decimal(1)
_UNITLESS_TYPES = ("count", "number")
_RANGE_WORDS = ("-", "/", "الي", "و", "او")


class QuantityMention(Struct, frozen=True, gc=False):
    start: int
    end: int
    readings: tuple[Decimal, ...]
    """In the written unit. 67.837 has two."""
    factor: Decimal
    """The size of the written unit in the base unit."""
    kinds: tuple[str, ...]
    """The value types that it can be."""
    has_wrong_unit: bool = False
    """An area is written with a unit of length, having lost its superscript."""

    def equals(self, value: Decimal) -> bool:
        """Return whether this is `value`, apart from the rounding of a conversion from a non-metric unit."""
        return self._is_within(value, Decimal(0)) or (
            self.factor.normalize().as_tuple().digits != (1,) and self._is_within(value, MAX_CONVERSION_ERROR)
        )

    def approximates(self, value: Decimal) -> bool:
        """Return whether this is `value` rounded, as 8.4 مليون is of 8,416,535."""
        return self._is_within(value, MAX_ROUNDING_ERROR)

    def _is_within(self, value: Decimal, max_error: Decimal) -> bool:
        for reading in self.readings:
            error = abs(reading * self.factor - value)
            if not error or error <= min(
                max_error * abs(value), max(_get_precision(reading) * self.factor, _get_precision(value))
            ):
                return True
        return False


def _get_precision(number: Decimal) -> Decimal:
    """Return the place value of the last significant digit of `number`."""
    return Decimal(1).scaleb(int(number.normalize().as_tuple().exponent))


@lru_cache(maxsize=8)
def find_stated_quantities(sentence: Sentence, matcher: CueMatcher) -> list[QuantityMention]:
    """Return the quantities of `sentence` that a cue of `matcher` matches."""
    if not matcher.may_match(sentence):
        return []
    stated, kind = [], matcher.entry.kind
    for quantity in _scan_quantities(sentence):
        if kind not in quantity.kinds:
            continue
        before, after = split_context(sentence.context, quantity.start, quantity.end)
        is_range = len(after) > 1 and after[0] in _RANGE_WORDS and after[1][0].isdigit()
        if not is_range and signals.NUMBER_MODIFIERS.isdisjoint(after[:1]) and matcher.matches(sentence, before, after):
            stated.append(quantity)
    return stated


def is_other_year(sentence: Sentence, quantity: QuantityMention, as_of: str) -> bool | None:
    """Return whether `sentence` dates `quantity` in a year other than that of `as_of`; None if it names no year."""
    years = [
        token
        for index in sentence.number_indexes
        if len(token := sentence.tokens[index]) == 4 and token.isdecimal() and "1700" < token < "2100"
        if not quantity.start <= index < quantity.end
    ]
    return as_of[:4] not in years if years else None


@lru_cache(maxsize=1 << 16)
def _may_start_amount(token: str) -> bool:
    return token[0].isdigit() or ((amount := scan_amount(token)) is not None and amount.end == len(token))


@lru_cache(maxsize=2 * CACHED_LEAD_COUNT)
def _scan_quantities(sentence: Sentence) -> list[QuantityMention]:
    quantities: list[QuantityMention] = []
    for index in compress(count(), map(_may_start_amount, sentence.tokens)):
        if not quantities or index >= quantities[-1].end:
            quantities += _read_quantities(sentence, index)
    return quantities


def _read_quantities(sentence: Sentence, start: int) -> list[QuantityMention]:
    """Return each interpretation of the number at `start`, longest last."""
    tokens = sentence.tokens
    readings, token_count = _read_amount(tuple(tokens[start : start + 2]))
    if token_count > 1 or not tokens[start][0].isdigit():
        readings, token_count = _read_amount(tuple(tokens[start : start + MAX_AMOUNT_TOKENS]))
    if not readings:
        return []
    end = start + token_count
    if start and tokens[start - 1] == "-" and " " not in sentence.get_substring(start - 1, start + 1):
        start, readings = start - 1, tuple(-reading for reading in readings)
    unit, token_count = _read_unit(tuple(tokens[end : end + MAX_UNIT_TOKENS]))
    quantities = []
    # A unit of duration may instead start a date: 500 عام 2010.
    if unit is None or unit.kind == "duration":
        quantities.append(QuantityMention(start, end, readings, _ONE, _UNITLESS_TYPES))
    if unit is not None:
        quantities.append(QuantityMention(start, end + token_count, readings, unit.factor, (unit.kind,)))
        if unit.kind == "length" and unit.factor == 1000:
            quantities.append(QuantityMention(start, end + token_count, readings, _ONE, ("area",), has_wrong_unit=True))
    return quantities


@lru_cache(maxsize=1 << 16)
def _read_amount(tokens: tuple[str, ...]) -> tuple[tuple[Decimal, ...], int]:
    """Return the readings of the number that `tokens` start with, and its token count."""
    text = " ".join(tokens)
    amount = scan_amount(text)
    return (amount.readings, text.count(" ", 0, amount.end) + 1) if amount else ((), 0)


@lru_cache(maxsize=1 << 14)
def _read_unit(tokens: tuple[str, ...]) -> tuple[Unit | None, int]:
    """Return the unit that `tokens` start with, perhaps in brackets, and its token count."""
    if tokens[:1] == ("(",):
        unit, token_count = _read_unit(tokens[1:])
        return (unit, token_count + 2) if tokens[token_count + 1 : token_count + 2] == (")",) else (None, 0)
    text = " ".join(tokens)
    match = scan_unit(text)
    return (match[0], text.count(" ", 0, match[1]) + 1) if match else (None, 0)
