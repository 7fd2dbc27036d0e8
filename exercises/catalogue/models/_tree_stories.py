"""Classification problems with named features. In each, the first has three values and the others two."""

from exercises.kit import Draw

FEATURES = {
    "tennis": {
        "Outlook": ["sunny", "overcast", "rainy"],
        "Humidity": ["high", "normal"],
        "Wind": ["weak", "strong"],
        "Court": ["grass", "clay"],
    },
    "loans": {
        "Income": ["low", "medium", "high"],
        "History": ["good", "poor"],
        "Home": ["owned", "rented"],
        "Term": ["short", "long"],
    },
    "mushrooms": {
        "Cap": ["red", "brown", "white"],
        "Stem": ["slim", "stout"],
        "Smell": ["mild", "sharp"],
        "Habitat": ["wood", "field"],
    },
    "films": {
        "Genre": ["comedy", "drama", "horror"],
        "Length": ["short", "long"],
        "Cast": ["famous", "unknown"],
        "Release": ["summer", "winter"],
    },
    "parcels": {
        "Route": ["road", "rail", "air"],
        "Weight": ["light", "heavy"],
        "Distance": ["near", "far"],
        "Service": ["express", "standard"],
    },
}
TARGETS = {"tennis": "Play", "loans": "Repaid", "mushrooms": "Edible", "films": "Hit", "parcels": "Late"}
CLASSES = ["yes", "no"]


def draw_features(rng: Draw, story: str, count: int) -> dict[str, list[str]]:
    three_way, *two_way = FEATURES[story].items()
    return dict(rng.shuffled([three_way, *rng.sample(two_way, count - 1)]))
