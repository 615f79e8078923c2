"""The wordings that every property shares, from frames.yaml."""

from functools import cache
from pathlib import Path

import msgspec

from acqad.queries import yaml_text
from acqad.runtime.files import read_text

PATH = Path(__file__).with_suffix(".yaml")


class IntroductionFrames(msgspec.Struct, frozen=True):
    origin: str
    described_origin: str
    month: str
    described_month: str
    reference: str
    construct_reference: str
    indefinite: dict[str, str]
    broad_occupations: frozenset[str]


class Frames(msgspec.Struct, frozen=True):
    ask: dict[str, tuple[str, ...]]
    kinds: dict[str, tuple[str, ...]]
    dated_kinds: dict[str, tuple[str, ...]]
    introduction: IntroductionFrames
    year_bounds: dict[str, str]
    person_noun: str
    common_nouns: frozenset[str]
    generic_words: frozenset[str]
    titles: frozenset[str]


@cache
def load_frames() -> Frames:
    data, lines = yaml_text.parse_yaml(read_text(PATH), PATH)
    return yaml_text.convert_yaml(data, Frames, PATH, lines)
