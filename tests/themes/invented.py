"""Three fields that share one topic, with people, places and references of their own."""

import json
import random

FIELDS = {
    "kelp forest": ("sea urchin", "ocean warming", "rocky reef"),
    "soil carbon": ("cover crop", "tillage depth", "wheat yield"),
    "urban traffic": ("bus lane", "parking fee", "cycle path"),
}
PLACES = [("University of Sandby", "NO"), ("Loamton College", "GB"), ("Tram Institute", "DE")]
PEOPLE = ["Ann Rookwood", "Bo Wrenfield", "Cy Larkspur"]
ENDINGS = ["son", "field", "hurst", "ley", "wick"]
EACH = 30


def paper(field, number):
    chance, side = random.Random(f"{field}{number}"), [*FIELDS].index(field)
    one, other = chance.sample(FIELDS[field], 2)
    return {
        "id": f"{field[0]}{number}",
        "title": f"Monitoring of {field} and {one}, site {number}",
        "abstract": f"The {field} of site {number} depends on {other}, as monitoring shows.",
        "keywords": ["monitoring", field, one],
        # Kelp fades and traffic rises. The last year has a single paper.
        "year": 2020 if (side, number) == (1, 0) else 2010 + number % 4 + 2 * side,
        "cited_by": number,
        "venue": f"Journal of {field}",
        "authors": [
            {
                "name": PEOPLE[side],
                "institutions": [dict(zip(("name", "country"), PLACES[side], strict=True))],
            },
            {"name": f"Helper {('Alder', 'Birch', 'Cedar')[side]}{ENDINGS[number % 5]}"},
        ],
        "references": [f"10.5555/root{side}", f"{field[0]}0"],
    }


def write(path, numbers=range(EACH)):
    records = (paper(field, number) for field in FIELDS for number in numbers)
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path
