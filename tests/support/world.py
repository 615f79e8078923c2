"""A seeded world of invented people, clubs and films, dense enough for every constraint hop type."""

from itertools import product
from random import Random

from tests.support.sources import CITY, COUNTRY, HUMAN, make_item, make_quantity, make_year

SQUARE_KILOMETRE = "Q712226"
SYLLABLES = ("بر", "دم", "سن", "كر", "غل", "زم", "طن", "قس", "جد", "خز", "شم", "ثر", "صق", "حذ", "ضغ", "ظف")
OCCUPATIONS = ("رسام", "شاعر", "ممثل", "مهندس", "مؤرخ", "ملحن", "نحات", "عالم نبات")
SENTENCES = {"P27": "يحمل جنسية {}", "P69": "درس في {}", "P495": "فيلم من إنتاج {}"}


def make_world(seed):
    """Return the Wikidata items, and the pages whose leads confirm the facts that need a second source."""
    random, items, leads = Random(seed), [], {}
    names = ["".join(parts) for parts in product(SYLLABLES, repeat=3)]
    random.shuffle(names)
    given_names = [names.pop() for _ in range(40)]

    def get_name(item_id):
        return items[int(item_id[1:]) - 900_000]["labels"]["ar"]["value"]

    def add_items(count, class_id, make_claims, prefix=""):
        start = len(items)
        for _ in range(count):
            name = (f"{random.choice(given_names)} " if class_id == HUMAN else prefix) + names.pop()
            claims = make_claims()
            items.append(make_item(f"Q{900_000 + len(items)}", name, name, P31=class_id, **claims))
            sentences = [text.format(get_name(claims[key])) for key, text in SENTENCES.items() if key in claims]
            if "P54" in claims:
                sentences.append(f"لعب مع {' و'.join(map(get_name, claims['P54']))}")
            if sentences:
                leads[name] = f"{name} {'. '.join(sentences)}."
        return [item["id"] for item in items[start:]]

    def make_area():
        return make_quantity(random.randrange(20, 90_000) // 2, SQUARE_KILOMETRE)

    def draw_year(min_year, year_count):
        return make_year(min_year + random.randrange(year_count))

    def make_person_claims():
        birthplace, death_place = random.sample(cities, 2)
        return {
            "P21": random.choice(("Q6581097", "Q6581072")),
            "P569": draw_year(1930, 8),
            "P570": draw_year(2005, 8),
            "P19": birthplace,
            "P20": death_place,
            "P69": random.choice(universities),
            "P102": random.choice(parties),
        }

    capitals = add_items(3, CITY, lambda: {"P2046": make_area()})
    countries = add_items(3, COUNTRY, lambda: {"P2046": make_area(), "P36": capitals.pop()})
    cities = add_items(16, CITY, lambda: {"P17": random.choice(countries), "P2046": make_area()})
    clubs = add_items(
        24,
        "Q476028",
        lambda: {"P571": draw_year(1880, 60), "P159": random.choice(cities), "P17": random.choice(countries)},
        "نادي ",
    )
    universities = add_items(12, "Q3918", lambda: {"P571": draw_year(1700, 200)}, "جامعة ")
    parties = add_items(12, "Q7278", dict, "حزب ")
    add_items(
        400, HUMAN, lambda: make_person_claims() | {"P54": random.sample(clubs, 2), "P27": random.choice(countries)}
    )
    artists = add_items(60, HUMAN, make_person_claims)
    add_items(
        200,
        "Q11424",
        lambda: {
            "P57": random.choice(artists[:30]),
            "P161": random.sample(artists[30:], 3),
            "P495": random.choice(countries),
            "P577": draw_year(1960, 12),
        },
    )
    add_items(60, "Q8261", lambda: {"P50": random.choice(artists[:15]), "P577": draw_year(1960, 12)})
    # People who are known by their years, and what happened in those years.
    occupations = [f"Q{900_000 + len(items) + number}" for number in range(len(OCCUPATIONS))]
    items += [make_item(item_id, name) for item_id, name in zip(occupations, OCCUPATIONS, strict=True)]

    def add_generation(count, first_birth_year, first_death_year):
        """Their leads state what an introduction says of them."""
        people = []
        for _ in range(count):
            born, died = first_birth_year + random.randrange(16), first_death_year + random.randrange(16)
            claims = make_person_claims() | {"P21": "Q6581097", "P569": make_year(born), "P570": make_year(died)}
            claims |= {"P27": random.choice(countries), "P106": random.choice(occupations)}
            people += add_items(1, HUMAN, claims.copy)
            name = get_name(people[-1])
            job, country, birthplace, death_place = (get_name(claims[key]) for key in ("P106", "P27", "P19", "P20"))
            life = f"ولد في {born} في {birthplace}، وتوفي في {died} في {death_place}"
            leads[name] = f"{name} هو {job} يحمل جنسية {country}، {life}. درس في {get_name(claims['P69'])}."
        return people

    add_generation(240, 1890, 1958)
    add_generation(30, 1820, 1890)
    directors = add_generation(30, 1958, 2015)
    for director in directors:
        leads[get_name(director)] += " أخرج عدة أفلام."
    add_items(20, "Q11424", lambda: {"P57": random.choice(directors)})
    add_items(10, "Q3918", lambda: {"P571": draw_year(1958, 16)}, "جامعة ")
    add_items(20, CITY, lambda: {"P17": random.choice(countries)})
    add_items(40, "Q476028", lambda: {"P571": draw_year(1923, 17)}, "نادي ")
    return items, leads
