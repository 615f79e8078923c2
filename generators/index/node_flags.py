"""The flags that a node's own entity decides. With them, mining drops the candidates that wording would reject."""

import re

from acqad.generators.index.spelling import has_misspelt_loanword, is_generic_name, is_misspelt
from acqad.generators.index.tables import NodeFlag
from acqad.generators.paragraphs import list_intact_sentences
from acqad.generators.rendering.introductions import find_introducing_noun
from acqad.generators.rendering.naming import Namer
from acqad.kg.model import Entity
from acqad.queries.lexicon import SETTLEMENT_CLASSES, Lexicon

_RULER = re.compile(r"(?<!\w)و?(?:ال)?(?:(?:ملك|[إا]مبراطور|سلطان|[أا]مير|رئيس)ة?|خليفة|خديوي|عاهل|حاكم|قيصر|شاه)\b")
_INSTITUTION_CLASSES = frozenset(("building", "university", "company", "club"))
_DEFINITION_LENGTH = 50
"""How many characters after the length of its name the first sentence of a lead takes to define an entity."""


class NodeFlagger:
    def __init__(self, lexicon: Lexicon) -> None:
        self._namer = Namer(lexicon)
        self._region_classes = {name for name, entry in lexicon.classes.items() if entry.region}

    def compute_flags(self, entity: Entity, gap_mask: int) -> int:
        name = self._namer.get_name(entity)
        return (
            NodeFlag.CLEAR_NAME * (not entity.ambiguous)
            | NodeFlag.REGION * (not self._region_classes.isdisjoint(entity.classes))
            | NodeFlag.PRIMARY_TOPIC * (entity.primary_topic and bool(entity.classes))
            | NodeFlag.NAMED_IN_LEAD * any(entity.label in each for each in list_intact_sentences(entity, gap_mask))
            | NodeFlag.REVEALS_HOME * _is_ruler(entity)
            | NodeFlag.UNIDENTIFIED * (not name.is_clear or _has_doubtful_name(entity, is_person=bool(name.plain)))
            | NodeFlag.INDISTINCT * (name.plain == name.full or (bool(name.plain) and " " not in entity.label))
            | NodeFlag.LACKS_INTRODUCTION * bool(name.plain and not find_introducing_noun(name))
        )


def _has_doubtful_name(entity: Entity, *, is_person: bool) -> bool:
    if is_person or not SETTLEMENT_CLASSES.isdisjoint(entity.classes):
        return is_misspelt(entity)
    is_institution = not _INSTITUTION_CLASSES.isdisjoint(entity.classes)
    return is_institution and (is_generic_name(entity.label) or has_misspelt_loanword(entity.label))


def _is_ruler(entity: Entity) -> bool:
    is_described_person = bool(entity.gender and entity.lead)
    return is_described_person and bool(_RULER.search(entity.lead[0][: len(entity.label) + _DEFINITION_LENGTH]))
