from babel.dates import get_month_names

from acqad.arabic.dates import format_date


def test_formatted_months_have_the_names_of_cldr():
    expected = [f"{name} 1962" for name in get_month_names("wide", locale="ar").values()]
    assert [format_date(f"1962-{month:02}") for month in range(1, 13)] == expected
