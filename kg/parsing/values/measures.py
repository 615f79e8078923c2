"""Scanning a number with its unit or counted noun."""

import re
from decimal import Decimal
from typing import NamedTuple

from acqad.arabic.normalize import fold_text
from acqad.arabic.numbers import PLURALS, make_dual, scan_amount, scan_fraction
from acqad.arabic.units import Unit, find_unit, scan_unit
from acqad.kg.model import ValueType
from acqad.kg.parsing.values.dates import parse_date_note
from acqad.kg.parsing.values.formatting import DISPLAY_UNITS, get_unit_factor

_OTHER_COUNTED_NOUNS = """
ن ساكن سكان مواطن مواطنين فرد أفراد عامل عمال طلبة تلميذ تلاميذ كلية كليات أمة أمم لجنة لجان لعبة ألعاب فعالية فعاليات
دور أدوار طبقة طبقات جزء أجزاء ص كرسي مشجع مصل مصلي تابع توابع منتخب منتخبات فريق فرق أبناء أولاد أطفال
مجلد مجلدات أستاذ أساتذة مئذنة مآذن قبة قباب
hab inhabitants people persons students employees pages pp episodes seasons floors seats athletes nations events sports
"""
_COUNTED_NOUNS = frozenset(
    fold_text(noun + suffix)
    for noun in (*PLURALS, *PLURALS.values(), *_OTHER_COUNTED_NOUNS.split())
    for suffix in ("", "ا", "ة")
)
_HOUSEHOLD_NOUN = re.compile("ذكرا?|انثي|اسره|اسر|عايله|عايلات|منزلا?|مسكنا?")
_NOUN_PHRASE = re.compile(r" ?([ء-يa-z]+)(?: و ?\1?([ء-ي]*ه)(?![ء-ي]))?")
_CONJUNCTION = re.compile(r" ?(?:و ?)?")
_CLOCK_TIME = re.compile(r"(\d{1,3}):([0-5]\d):([0-5]\d(?:\.\d+)?)")
_FEET_AND_INCHES = re.compile(r"""(\d) ?['′] ?(\d\d?) ?["″]""")
_ONE_OR_TWO = {fold_text(f"{noun} واحد{suffix}"): "1" for noun in PLURALS for suffix in ("", "ة")} | {
    fold_text(form): "2" for noun in PLURALS for form in (make_dual(noun), make_dual(noun)[:-2] + "ين")
}


class Measure(NamedTuple):
    numbers: tuple[Decimal, ...]
    """The readings, in the base unit."""
    remainder: str
    """The text after the measure."""
    has_wrong_unit: bool = False


def is_counted_noun(word: str) -> bool:
    return word in _COUNTED_NOUNS


def scan_measure(kind: ValueType, text: str, unit: str | None) -> Measure | None:
    """Scan the quantity at the start of folded `text`: 195 سم, أسبوعان, 6 قدم 5 بوصة, سنة ونصف."""
    text = _normalize_notation(kind, text)
    amount = scan_amount(text)
    unit_match = scan_unit(text, amount.end if amount else 0)
    if amount and (unit_match is None or parse_date_note(text[amount.end :].strip())):
        numbers = tuple(number * get_unit_factor(kind, unit) for number in amount.readings)
        noun = _NOUN_PHRASE.match(text, amount.end) if kind in ("count", "number", "density") else None
        if not noun or parse_date_note(text[amount.end :].strip()):
            return Measure(numbers, text[amount.end :].strip())
        if noun[1] in _COUNTED_NOUNS or noun[1].startswith(fold_text(unit or "\0")):
            # In طالب وطالبة, the second noun is the feminine of the first.
            end = noun.end() if noun[2] == "ه" or noun[2] in _COUNTED_NOUNS else noun.end(1)
            return Measure(numbers, text[end:].strip())
        return Measure(numbers, text[amount.end :].strip(), bool(_HOUSEHOLD_NOUN.fullmatch(noun[1])))
    if unit_match is None or not (amount or unit_match[0].implied):
        return None
    written_unit, index = unit_match
    readings = amount.readings if amount else (Decimal(written_unit.implied or 1),)
    if written_unit.kind != kind:
        expected = find_unit(unit) if unit and kind not in DISPLAY_UNITS else None
        return Measure(readings, text[index:].strip(), not expected or expected[:2] != written_unit[:2])
    subunit_total, index = _scan_subunits(text, index, written_unit)
    numbers = tuple(number * written_unit.factor + subunit_total.copy_sign(number) for number in readings)
    return Measure(numbers, text[index:].strip())


def _scan_subunits(text: str, index: int, unit: Unit) -> tuple[Decimal, int]:
    """Sum the smaller units that follow `unit` at `index`: و3 أشهر, or ونصف. Return the sum and its end index."""
    total = Decimal(0)
    while (conjunction := _CONJUNCTION.match(text, index)) and index < len(text):
        amount = scan_amount(text, conjunction.end())
        unit_match = scan_unit(text, amount.end if amount else conjunction.end())
        if not unit_match:
            fraction = scan_fraction(text, index)
            return (total + fraction[0] * unit.factor, fraction[1]) if fraction else (total, index)
        subunit = unit_match[0]
        implied_count = subunit.implied if "و" in conjunction[0] else None
        counts = amount.readings[:1] if amount else (Decimal(implied_count),) if implied_count else ()
        if not (counts and subunit.kind == unit.kind and 0 <= counts[0] * subunit.factor < unit.factor):
            break
        unit, index = unit_match
        total += counts[0] * unit.factor
    return total, index


def _normalize_notation(kind: ValueType, text: str) -> str:
    """Rewrite a notation that puts the unit first, or leaves it to punctuation, as a number followed by its unit."""
    match kind:
        case "percent":
            return re.sub(r"^([%٪]) ?([-−]?[\d.,،٫]+)", r"\2\1", text)
        case "duration":
            return _CLOCK_TIME.sub(r"\1 h \2 min \3 s", text)
        case "length":
            # In right-to-left text the minus is often typed after the number, so that it shows on the left.
            return re.sub(r"^([\d.,]+)[-−](?=\D*$)", r"-\1", _FEET_AND_INCHES.sub(r"\1 ft \2 in", text))
        case "count":
            return _ONE_OR_TWO.get(text, text)
    return text
