"""Minting and parsing the graph's IRIs."""

import re
from functools import lru_cache
from urllib.parse import quote, unquote

WIKIDATA = "http://www.wikidata.org/"
PREFIXES = {
    "wd": f"{WIKIDATA}entity/",
    "wdt": f"{WIKIDATA}prop/direct/",
    "p": f"{WIKIDATA}prop/",
    "ps": f"{WIKIDATA}prop/statement/",
    "pq": f"{WIKIDATA}prop/qualifier/",
    "acq": "urn:acqad:property:",
    "class": "urn:acqad:class:",
    "page": "urn:acqad:page:",
    "meta": "urn:acqad:meta:",
    "statement": "urn:acqad:statement:",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
    "owl": "http://www.w3.org/2002/07/owl#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "schema": "http://schema.org/",
    "wikibase": "http://wikiba.se/ontology#",
}
PAGE = "page:"
"""The id prefix of an entity that has a page title but no Wikidata item."""
FOREIGN = "iri:"
"""The id prefix of an entity that keeps its IRI from the user's RDF."""

_WD, _WDT, _ACQ, _PAGE = (PREFIXES[name] for name in ("wd", "wdt", "acq", "page"))
_UNSAFE = re.compile("[^A-Za-z0-9ء-ي-]+")
_is_plain_title = re.compile("[A-Za-z0-9ء-ي-]++(?: [A-Za-z0-9ء-ي-]++)*+").fullmatch
_ITEM_IRI = re.compile(r"https?://(?:www\.|m\.)?wikidata\.org/(?:entity|wiki)/(Q[0-9]+)")
is_wikidata_item = re.compile("Q[0-9]+").fullmatch
is_wikidata_property = re.compile("P[0-9]+").fullmatch


def make_entity_iri(entity_id: str) -> str:
    if entity_id.startswith(PAGE):
        title = entity_id.removeprefix(PAGE)
        return _PAGE + (title.replace(" ", "_") if _is_plain_title(title) else _UNSAFE.sub(_escape_title, title))
    return entity_id.removeprefix(FOREIGN) if entity_id.startswith(FOREIGN) else _WD + entity_id


def _escape_title(match: re.Match[str]) -> str:
    return "_" if match[0] == " " else _quote_text(match[0])


@lru_cache(maxsize=1 << 10)
def _quote_text(text: str) -> str:
    return quote(text, safe="").replace("_", "%5F")


def parse_entity_id(iri: str) -> str:
    """The inverse of `make_entity_iri`. An item's HTTPS or page URL stands for the item."""
    if match := _ITEM_IRI.fullmatch(iri):
        return match[1]
    if iri.startswith(_PAGE):
        return PAGE + unquote(iri.removeprefix(_PAGE).replace("_", " "))
    return FOREIGN + iri


@lru_cache(maxsize=1 << 10)
def make_property_iri(property_id: str) -> str:
    return (_WDT if is_wikidata_property(property_id) else _ACQ) + property_id


def parse_property_id(iri: str) -> str:
    """The id of a `wdt:` or `acq:` predicate. Any other IRI is returned unchanged."""
    return iri.removeprefix(_WDT).removeprefix(_ACQ)
