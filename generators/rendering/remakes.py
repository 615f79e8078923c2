"""Films that are likely to have a namesake which the wiki lacks, and so are named only together with their year.

A film that shares its title with a novel or a play is one of that source's adaptations, which are often several.
"""

import re

from acqad.kg.model import Entity

_SHARED_TITLE = re.compile(
    r"نفس ال(?:[اإ]سم|عنوان)|ال(?:[اإ]سم|عنوان) (?:نفسه|ذاته)|[اإ]عادة (?:[اإ]نتاج|صنع|صناعة|عمل|لفيلم)|ريميك"
)


def may_have_namesake_film(entity: Entity) -> bool:
    """Return whether `entity` is a film with a shared title, or whose lead says that it has a namesake."""
    if "film" not in entity.classes:
        return False
    return entity.ambiguous or any(map(_SHARED_TITLE.search, entity.lead))
