"""The rule that decides whether two stored values state the same fact."""

from decimal import ROUND_HALF_UP, Context, Decimal

from acqad.kg.model import ValueType
from acqad.kg.parsing.dates import are_dates_overlapping
from acqad.kg.parsing.values.formatting import format_decimal

ROUNDING_TOLERANCE = Decimal("0.01")
"""The maximum relative difference between a rounded value and the exact value of the same fact."""
CONVERSION_TOLERANCE = Decimal("0.05")
"""The maximum relative difference between one quantity in two units, each rounded in its own: 30 m and 100 ft."""


def are_values_consistent(kind: ValueType, first: str, second: str, *, converted: bool = False) -> bool:
    """Whether two values are equal, or one is the other at a lower precision.

    `converted` means that the values were written in different units.
    """
    if first == second or kind in ("entity", "text"):
        return first.casefold() == second.casefold() if kind == "text" else first == second
    if kind == "date":
        return are_dates_overlapping(first, second)
    rounded, exact = sorted((Decimal(first).normalize(), Decimal(second).normalize()), key=_count_digits)
    if abs(rounded - exact) > abs(exact) * (CONVERSION_TOLERANCE if converted else ROUNDING_TOLERANCE):
        return False
    return converted or Context(prec=_count_digits(rounded), rounding=ROUND_HALF_UP).create_decimal(exact) == rounded


def find_common_rounding(kind: ValueType, values: list[str]) -> str | None:
    """Return the most precise quantity that all `values` round to within `ROUNDING_TOLERANCE`, if there is one."""
    numbers = list(map(Decimal, values))
    for precision in range(min(map(_count_digits, numbers)), 1, -1):
        first, *others = map(Context(prec=precision, rounding=ROUND_HALF_UP).create_decimal, numbers)
        if all(first == other for other in others):
            rounded = format_decimal(first)
            return rounded if all(are_values_consistent(kind, rounded, value) for value in values) else None
    return None


def _count_digits(number: Decimal) -> int:
    return len(number.as_tuple().digits)
