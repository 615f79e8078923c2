"""Organizations with several dates that may be called their founding: of a predecessor, a merger or a revival."""

import re

from acqad.kg.model import Entity

_REORGANIZATION = re.compile(
    r"\b[وبلف]?(?:ال)?(?:دمج|[اإ]دماج|[اإ]ندماج|[اي]ندمج|تندمج)|(?:بعد|نتيجة|من) [اإ]تحاد (?:نادي|فريق|شركت)ي"
    r"|[أإا]ع(?:يد|ادة|اد)ت? (?:تأسيس|تشكيل|[إا]نشا|[إا]حيا)|على [أا]نقاض"
)
_YEAR = re.compile(r"(?<![\d.,])(?:1[6-9]|20)\d\d(?![\d.,]\d|\d| ?(?:متفرج|مقعد|طالب|موظف|شخص|عامل|م[²2]|متر|كم))")


def has_rival_founding(entity: Entity, year: int) -> bool:
    """Return whether the lead or the name of `entity` tells of a reorganization, or has a year before `year`."""
    text = " ".join((entity.label, *entity.lead))
    return bool(_REORGANIZATION.search(text)) or any(int(each) < year for each in _YEAR.findall(text))
