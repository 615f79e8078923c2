"""Finding the shared names that a class's noun tells apart: دولة الجزائر, فيلم «الأرض»."""

import numpy as np

from acqad.arabic.mentions import normalize_for_search
from acqad.dataset.keys import hash_text
from acqad.generators.columns import Column, Mask, find_ranges
from acqad.kg.model import Entity
from acqad.queries.lexicon import Lexicon


def list_distinguishing_nouns(lexicon: Lexicon) -> dict[str, tuple[str, ...]]:
    """Return the nouns of each class of works, whose names a question always states after one of them."""
    return {
        name: (entry.noun, *(noun for nouns in entry.descriptors for noun in nouns.split("|")))
        for name, entry in lexicon.classes.items()
        if entry.quote and entry.introduce
    }


class NamesakeKeys:
    """A key is the hash of a class and a name."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._region_classes = {name for name, entry in lexicon.classes.items() if entry.region}
        self._nouns = list_distinguishing_nouns(lexicon)

    def compute_keys(self, entity: Entity) -> tuple[tuple[int, ...], int]:
        """Return a key for each class that `entity` may belong to, and that of the class whose noun it takes, or 0."""
        if not (entity.classes or entity.ambiguous):
            return (), 0
        class_names = self._region_classes.intersection(entity.classes)
        if entity.ambiguous:
            class_names.update(self._list_work_classes(entity))
        if not class_names:
            return (), 0
        name = normalize_for_search(entity.label)
        keys = tuple(hash_text(class_name + name) for class_name in sorted(class_names))
        is_eligible = entity.classes and self._is_eligible(entity, entity.classes[0])
        return keys, hash_text(entity.classes[0] + name) if is_eligible else 0

    def _list_work_classes(self, entity: Entity) -> list[str]:
        if not (entity.classes or entity.lead):
            return list(self._nouns)
        definition = " ".join((entity.title or "", *entity.lead[:1]))
        return [
            name
            for name, nouns in self._nouns.items()
            for noun in nouns
            if noun in definition or name in entity.classes
        ]

    def _is_eligible(self, entity: Entity, class_name: str) -> bool:
        """A title's suffix is the noun alone only where the wiki knows no other work of that kind and name."""
        titles = [f"{entity.label} ({noun})" for noun in self._nouns.get(class_name, ())]
        return class_name in self._region_classes or entity.title in titles


def are_distinguished(own_keys: Column, all_keys: Column) -> Mask:
    """Return whether no namesake may take the noun of each entity. `all_keys` are those of the whole graph."""
    return np.asarray(find_ranges(np.sort(all_keys), own_keys, own_keys)[1] == 1)
