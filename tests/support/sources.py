"""Small sources for tests: XML exports and Wikidata dumps."""

import json
from functools import cache
from xml.sax.saxutils import escape, quoteattr

from acqad.kg.build import build_graph
from acqad.queries.lexicon import Lexicon

ENTITY = "http://www.wikidata.org/entity/"
COUNTRY, CITY, HUMAN = "Q6256", "Q515", "Q5"


@cache
def get_schema():
    return Lexicon().build_schema()


def make_export(pages, namespace=0):
    """An XML export of {title: wikitext}."""
    body = ""
    for number, (title, text) in enumerate(pages.items(), 1):
        target = text.partition("#تحويل [[")[2].partition("]]")[0].partition("#")[0]
        redirect = f"<redirect title={quoteattr(target)} />" if target else ""
        body += (
            f"<page><title>{escape(title)}</title><ns>{namespace}</ns><id>{number}</id>{redirect}<revision>"
            f"<id>{100 + number}</id><contributor><id>7</id></contributor>"
            f"<text>{escape(text)}</text></revision></page>\n"
        )
    return f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/">\n{body}</mediawiki>\n'


def make_infobox(template, text="مقالة قصيرة.", **rows):
    return "{{" + template + "".join(f"\n| {name} = {value}" for name, value in rows.items()) + "\n}}\n" + text


def make_time(text, precision=11, calendar="Q1985727"):
    return {
        "type": "time",
        "value": {"time": f"{text}T00:00:00Z", "precision": precision, "calendarmodel": ENTITY + calendar},
    }


def make_year(year):
    return make_time(f"{year:+05}-00-00", 9)


def make_quantity(amount, unit=None, **bounds):
    return {"type": "quantity", "value": {"amount": f"+{amount}", "unit": ENTITY + unit if unit else "1", **bounds}}


def make_snak(value):
    if value in ("somevalue", "novalue"):
        return {"snaktype": value}
    if isinstance(value, str):
        value = {"type": "wikibase-entityid", "value": {"entity-type": "item", "id": value}}
    return {"snaktype": "value", "datavalue": value}


def make_claim(value, rank="normal", **qualifiers):
    return {
        "mainsnak": make_snak(value),
        "rank": rank,
        "qualifiers": {property_id: [make_snak(entry)] for property_id, entry in qualifiers.items()},
    }


def make_item(entity_id, label, title=None, aliases=(), **claims):
    """An item. Each property has a value, a claim, or a list of either."""
    values_by_property = {
        property_id: values if isinstance(values, list) else [values] for property_id, values in claims.items()
    }
    return {
        "type": "item",
        "id": entity_id,
        "labels": {"en": {"language": "en", "value": f"Item {entity_id}"}}
        | ({"ar": {"language": "ar", "value": label}} if label else {}),
        "aliases": {"ar": [{"language": "ar", "value": alias} for alias in aliases]},
        "claims": {
            property_id: [entry if "mainsnak" in entry else make_claim(entry) for entry in values]
            for property_id, values in values_by_property.items()
        },
        "sitelinks": {"arwiki": {"site": "arwiki", "title": title}} if title else {},
    }


def make_dump(items):
    return "[\n" + ",\n".join(json.dumps(entry, separators=(",", ":")) for entry in items) + "\n]\n"


def build_test_graph(directory, pages=None, items=(), files=None, **options):
    """Build the graph of these pages, items and {file name: content}."""
    files = dict(files or {})
    if pages:
        files["pages.xml"] = make_export(pages)
    if items:
        files["items.json"] = make_dump(items)
    directory.mkdir(exist_ok=True)
    for name, content in files.items():
        (directory / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return build_graph(
        [directory / name for name in files], directory / "graph", options.pop("schema", get_schema()), **options
    )


def get_values(graph, entity_id, property_id):
    return [fact.value for fact in graph.entity(entity_id).facts.get(property_id, ())]


def make_wikidata_edit_link(item_id, property_id):
    """The edit link that follows a rendered value that came from Wikidata."""
    return f'<span class="noprint"><a href="./d:{item_id}#{property_id}"><img alt="تعديل"></a></span>'


def make_rendered_page(title, *rows, text="مقالة قصيرة."):
    """A page as Parsoid renders it. A row is the HTML of a <tr>, or a pair of a heading and the HTML of a value."""
    table = "".join(row if isinstance(row, str) else "<tr><th>{}</th><td>{}</td></tr>".format(*row) for row in rows)
    return (
        f'<!DOCTYPE html><html><head><title>{title}</title></head><body class="mw-parser-output"><section>'
        f'<table class="infobox2"><tr><th colspan=2 class="entete">{title}</th></tr>{table}</table>'
        f"<p>{text}</p></section></body></html>"
    )


def make_name(number):
    return "".join("بتجحدرزسشصطعقمن"[number // 15**position % 15] + "وا"[position % 2] for position in range(3))
