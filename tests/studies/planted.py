"""Small data sets in the published files' forms, each with an answer planted in it."""

import numpy as np
import pandas as pd

from engine.training.data.beer_profiles import FLAVOURS as BEER_FLAVOURS
from engine.training.data.whisky_profiles import FLAVOURS as WHISKY_FLAVOURS


def beers(data):
    """Hops mark out IPA. Porter and stout taste alike, and only their IBU ranges differ."""
    rng = np.random.default_rng(0)
    styles = np.repeat(["IPA - American", "Porter - English", "Stout - Oatmeal"], 40)
    table = pd.DataFrame(rng.integers(10, 40, (len(styles), len(BEER_FLAVOURS))), columns=BEER_FLAVOURS)
    table.loc[:39, "hoppy"] += 100
    ranges = {"Min IBU": np.repeat([50, 20, 30], 40), "Max IBU": np.repeat([70, 30, 50], 40)}
    table = table.assign(
        Name=table.index, Brewery="Acme", Style=styles, ABV=6, Description="Notes:", **ranges
    )
    _save(table, data, "beer_profile_and_ratings.csv")
    _save(table, data, "beer_data_set.csv")


def lab_wines(data):
    """A red's grade follows its alcohol. A white's is chance, but each white is listed three times."""
    rng = np.random.default_rng(0)
    usual = {
        "fixed acidity": 7,
        "volatile acidity": 0.4,
        "citric acid": 0.3,
        "residual sugar": 3,
        "chlorides": 0.05,
        "free sulfur dioxide": 20,
        "total sulfur dioxide": 90,
        "density": 0.995,
        "pH": 3.2,
        "sulphates": 0.6,
        "alcohol": 11,
    }
    red, white = (
        pd.DataFrame(rng.uniform(0.9, 1.1, (80, 11)), columns=list(usual)) * usual for _ in range(2)
    )
    red["quality"] = rng.choice([5, 7], len(red))
    red["alcohol"] += red["quality"] * 2 - 12
    white["quality"] = rng.choice([5, 6, 7], len(white))
    _save(red, data, "winequality-red.csv", sep=";")
    _save(pd.concat([white] * 3), data, "winequality-white.csv", sep=";")


def whiskies(data):
    """Smoke marks out Scotland. The other two countries differ only in the columns that name them."""
    rng = np.random.default_rng(0)
    countries = np.repeat(["Scotland", "USA", "Ireland"], 20)
    kinds = np.repeat(["Malt", "Bourbon", "Pot still"], 20)
    bottles = pd.DataFrame(rng.integers(20, 50, (60, len(WHISKY_FLAVOURS))), columns=WHISKY_FLAVOURS)
    bottles.loc[:19, ["smoky", "peaty"]] += 50
    makers = np.repeat(["Glen Reek", "Old Barn", "Green Still"], 20)
    bottles = bottles.assign(label=countries, type=kinds, abv=43, distillery=makers, fold=bottles.index % 2)
    _save(bottles, data, "whisky/distiller.csv")

    critics = {"Whisky": range(60), "Meta Critic": rng.normal(8, 1, 60), "Cost": "$$", "Super Cluster": "ABC"}
    clusters = np.repeat(["J", "R1", None], 20)
    table = pd.DataFrame(
        {**critics, "Cluster": clusters, "Class": kinds, "Type": kinds, "Country": countries}
    )
    _save(table, data, "whisky/whiskyanalysis.csv")

    wishart = pd.DataFrame(rng.integers(0, 5, (20, 4)), columns=["Body", "Smoky", "Honey", "Floral"])
    _save(wishart.assign(Distillery=[f"Glen {n}" for n in range(20)]), data, "whiskies.txt")


def wine_reviews(data):
    """Riesling has words of its own. Merlot and Malbec can be told apart only by their names."""
    rng = np.random.default_rng(0)
    red, white = ["plum", "oak", "tannins", "cherry", "cocoa"], ["lime", "petrol", "slate", "peach", "crisp"]
    rows = [
        {
            "description": f"This {grape} has {', '.join(rng.choice(words, 4))}.",
            "label": grape,
            "winery": f"{grape} {number}",
            "split": "train" if number % 3 else "test",
        }
        for grape, words in (("Merlot", red), ("Malbec", red), ("Riesling", white))
        for number in range(60)
    ]
    _save(pd.DataFrame(rows).assign(country="US", province="", region_1=""), data, "wine/reviews.csv.gz")
    (data / "wine/mask_words.txt").write_text("merlot malbec riesling")


def cocktails(data):
    """Everyone likes gin with lime and rum with cola, though no ingredient is liked in itself."""
    rng = np.random.default_rng(0)
    french = {
        "gin": "gin",
        "rum": "rhum blanc",
        "lime juice": "jus de citron vert",
        "cola": "cola",
        "milk": "lait",
    }
    mixes = [(spirit, mixer) for spirit in ("gin", "rum") for mixer in ("lime juice", "cola", "milk")] * 8
    liked = np.tile([1, 0, 0.5, 0, 1, 0.5], 8)
    table = pd.DataFrame({"id": range(len(mixes)), "name": [f"Mix {n}" for n in range(len(mixes))]})

    def stars():
        return (2 + 2.5 * liked + rng.normal(0, 0.2, len(mixes))).round(1)

    poured = [[{"quantity": 5, "unit": "cl", "name": french[name]} for name in mix] for mix in mixes]
    crowd = table.assign(ingredients=poured, rating=stars(), votes=20)
    _save(
        table.assign(ingredients=[list(mix) for mix in mixes], steps="['shake']"),
        data,
        "cocktails/foodcom_recipes.csv.gz",
    )
    crowd.to_json(data / "cocktails/1001cocktails_rated.jsonl.gz", orient="records", lines=True)
    tables = [[{"rows": [{"amount": "2 oz", "ingredient": name} for name in mix]}] for mix in mixes]
    barspoon = table.assign(slug=table["id"].astype(str), title=table["name"], tables=tables, method="Shake")
    barspoon.to_json(data / "cocktails/barspoon_recipes.jsonl.gz", orient="records", lines=True)

    # The name falls in the fold of test people.
    ratings = pd.DataFrame({"user": "eve", "item": table["id"], "slug": table["id"], "date": ""})
    _save(ratings.assign(rating=stars()), data, "cocktails/foodcom_user_ratings.csv.gz")
    _save(ratings.assign(rating=stars()), data, "cocktails/barspoon_user_ratings.csv")


def _save(table, data, name, sep=","):
    (data / name).parent.mkdir(exist_ok=True)
    table.to_csv(data / name, index=False, sep=sep)
