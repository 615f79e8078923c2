"""A small mix of hop types, for the tests that do not depend on the mix."""

SMALL_MIX = ("birth_country_facts", "country_facts", "city_choice", "country_choice", "before_after")
"""Mining the default mix takes a second in each run, however few questions it writes."""
SMALL_MIX_FLAGS = tuple(f"--only={name}" for name in SMALL_MIX)
