from datetime import UTC, datetime, timedelta

from engine.drinks.catalogue import identify
from engine.drinks.classics import load_book
from engine.drinks.drink import Kind, Rating

# For each kind, two camps of drinks. The last of each camp is held out.
CAMPS = {
    Kind.COCKTAIL: (
        ("Negroni", "Americano", "Old Pal", "Boulevardier"),
        ("Mojito", "Daiquiri", "Piña Colada", "Strawberry Daiquiri"),
    ),
    Kind.WINE: (
        ("Barolo", "Cabernet Sauvignon", "Syrah", "Bordeaux"),
        ("Sauvignon Blanc", "Riesling", "Muscadet", "Sancerre"),
    ),
    Kind.BEER: (
        ("Imperial Stout", "Milk Stout", "Porter", "Oatmeal Stout"),
        ("West Coast IPA", "American IPA", "Double IPA", "New England IPA"),
    ),
    Kind.WHISKY: (
        ("Ardbeg 10", "Laphroaig 10", "Lagavulin 16", "Caol Ila 12"),
        ("Maker's Mark", "Buffalo Trace", "Wild Turkey", "Woodford Reserve"),
    ),
}


def drink(name):
    classic = load_book().find(name, typos=False)
    return classic.drink if classic else identify(name)


def ratings(*scored):
    """From (name or drink, score) pairs, oldest first."""
    start = datetime(2020, 1, 1, tzinfo=UTC)
    return [
        Rating(
            drink(each) if isinstance(each, str) else each,
            score,
            start + timedelta(days=day),
            source=str(day),
        )
        for day, (each, score) in enumerate(scored)
    ]


def partisan(loved, hated):
    return [*((name, 9) for name in loved[:-1]), *((name, 3) for name in hated[:-1])]


def rate(ask, scored, **caller):
    for name, score in scored:
        assert ask(f"/rate {name} = {score}", **caller).ok


def names(reply):
    return [item.name for item in reply.items]
