"""Comparing and converting canonical dates: 1957, 1957-03, 1957-03-09, and -0356 for 356 BCE."""

lazy from convertdate import islamic, julian

from acqad.arabic.dates import parse_date_parts


def format_iso_date(year: int, *rest: int) -> str:
    return ("-%04d" if year < 0 else "%04d") % abs(year) + "-%02d" * len(rest) % rest


def are_dates_overlapping(first: str, second: str) -> bool:
    """Whether one date lies within the other, as 1957-03 does in 1957."""
    return first == second or first.startswith(f"{second}-") or second.startswith(f"{first}-")


def is_before(first: str, second: str) -> bool:
    return parse_date_parts(first) < parse_date_parts(second) and not are_dates_overlapping(first, second)


def convert_to_gregorian(year: int, month: int, day: int) -> str:
    """Convert a Julian date of the common era. Raise ValueError if it does not exist."""
    return format_iso_date(*julian.to_gregorian(year, month, day))


def convert_to_julian(year: int, month: int, day: int) -> tuple[int, int, int]:
    """Convert a Gregorian date. Both calendars count a year 0. Raise ValueError if the date does not exist."""
    year, month, day = julian.from_gregorian(year, month, day)
    return year, month, day


def is_same_year_in_hijri(*, hijri_year: int, gregorian_year: int) -> bool:
    """Whether `hijri_year` has a day in `gregorian_year`."""
    if hijri_year < 1:
        return False
    return any(islamic.to_gregorian(hijri_year, *day)[0] == gregorian_year for day in ((1, 1), (12, 29)))
