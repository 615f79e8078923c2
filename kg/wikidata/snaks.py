"""Converting a snak to a fact's value: an item id, a decimal in the base unit, a date at its precision, or text."""

import calendar
import re
from datetime import date
from decimal import Context, Decimal
from functools import lru_cache
from typing import Any

from acqad.arabic.normalize import clean_text
from acqad.kg.model import ValueType
from acqad.kg.parsing import dates
from acqad.kg.wikidata.layout import Snak, ValueFields
lazy from acqad.kg.parsing.values import convert_to_base_unit, format_decimal

JULIAN = "Q1985786"
BASE_UNIT = "base"
"""The unit of a plain number in the user's RDF."""
YEAR, MONTH, DAY = 9, 10, 11
MAX_RELATIVE_BOUND = Decimal("0.05")
"""A quantity is a range if its bounds differ from it by more than this fraction, and by more than 1."""

_TIME = re.compile(r"([+-]?\d+)-(\d\d)-(\d\d)")
_GREGORIAN_REFORM = (1582, 10, 5)
_UNITS: dict[ValueType, dict[str, str | None]] = {
    "area": {"Q712226": "km²", "Q25343": "m²", "Q35852": "هكتار", "Q232291": "ميل مربع", "Q81292": "acre"},
    "length": {
        "Q11573": "m",
        "Q828224": "km",
        "Q174728": "cm",
        "Q174789": "mm",
        "Q1811": "وحدة فلكية",
        "Q3710": "قدم",
        "Q218593": "بوصة",
        "Q253276": "ميل",
    },
    "mass": {"Q11570": "kg", "Q41803": "g", "Q191118": "طن", "Q100995": "رطل"},
    "duration": {
        "Q573": "يوم",
        "Q23387": "أسبوع",
        "Q5151": "شهر",
        "Q577": "سنة",
        "Q24564698": "سنة",
        "Q1092296": "سنة",
        "Q217208": "سنة",
        "Q25235": "ساعة",
        "Q7727": "دقيقة",
        "Q11574": "ثانية",
    },
    "speed": {"Q180154": "km/h", "Q182429": "m/s", "Q211256": "mph"},
    "density": {},
    "percent": {"Q11229": None},
    "count": dict.fromkeys(("1", "Q199", "Q5")),
    "number": dict.fromkeys(("1", "Q199")),
}
_NON_METRIC_UNITS = frozenset(("Q232291", "Q81292", "Q1811", "Q3710", "Q218593", "Q253276", "Q100995", "Q211256"))


class UnusableValueError(Exception):
    """A value that cannot be a fact. The message is the reason that is counted."""


def read_value(snak: Snak, kind: ValueType) -> str:
    if snak.datavalue is None:
        raise UnusableValueError("unknown value")
    value: Any = snak.datavalue.value
    try:
        match snak.datavalue.type, kind:
            case "wikibase-entityid", "entity":
                return _read_item_id(value)
            case "time", "date":
                return _read_date(value.time, value.precision, value.calendarmodel)
            case "quantity", _ if kind in _UNITS:
                return _read_quantity(value, kind)
            case "string", "text":
                return clean_text(value)
            case "monolingualtext", "text" if value.language == "ar":
                return clean_text(value.text)
    except TypeError, ValueError, AttributeError, ArithmeticError:
        raise UnusableValueError("malformed value") from None
    raise UnusableValueError("value of another kind")


def read_optional_value(snak: Snak | None, kind: ValueType) -> str | None:
    try:
        return read_value(snak, kind) if snak else None
    except UnusableValueError:
        return None


def _read_item_id(value: ValueFields) -> str:
    if value.entity_type != "item":
        raise UnusableValueError("value of another kind")
    return f"Q{int(value.numeric_id)}" if value.id is None else str(value.id)


@lru_cache(maxsize=1 << 16)
def _read_date(time: str, precision: int, calendar_model: str) -> str:
    if precision < YEAR:
        raise UnusableValueError("date coarser than a year")
    if not (match := _TIME.match(time)):
        raise ValueError
    year, month, day = map(int, match.groups())
    if not 0 < abs(year) <= date.max.year or month > 12:
        raise UnusableValueError("impossible date")
    if precision == YEAR or not month:
        return dates.format_iso_date(year)
    if precision == MONTH or not day:
        return dates.format_iso_date(year, month)
    julian = calendar_model.endswith(JULIAN)
    if day > 28 and day > calendar.monthrange(2000 + (year + (year < 0)) % 4 if julian else year, month)[1]:
        raise UnusableValueError("impossible date")
    if julian and (year, month, day) >= _GREGORIAN_REFORM:
        # Articles give days before the reform in the Julian calendar, and later ones in the Gregorian.
        return dates.convert_to_gregorian(year, month, day)
    return dates.format_iso_date(year, month, day)


def _read_quantity(value: ValueFields, kind: ValueType) -> str:
    amount = Decimal(value.amount)
    if not amount.is_finite() or abs(amount.adjusted()) > 40:
        raise ValueError
    if (unit := value.unit.rpartition("/")[2]) not in _UNITS[kind] and unit != BASE_UNIT:
        raise UnusableValueError("unknown unit")
    if value.upper_bound and value.lower_bound:
        half_width = (Decimal(value.upper_bound) - Decimal(value.lower_bound)) / 2
        if half_width > max(abs(amount) * MAX_RELATIVE_BOUND, Decimal(1)):
            raise UnusableValueError("range")
    if kind == "count" and amount != amount.to_integral_value():
        raise UnusableValueError("malformed value")
    base = convert_to_base_unit(kind, amount, _UNITS[kind].get(unit))
    if unit not in _NON_METRIC_UNITS:
        return base
    # 29,032 feet are 8,848.95 m: the digits after these come from the factor, not from the measurement.
    return format_decimal(Context(prec=max(len(amount.as_tuple().digits) + 1, 3)).create_decimal(base))
