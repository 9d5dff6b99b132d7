"""What `/suggest`, `/pick` and `/quiz` share: the words for kinds of drink, and a drink as a list's row."""

from engine.commands.reply import Item
from engine.drinks.drink import Drink, Kind
from engine.taste.palate import Prediction
from engine.taste.reasons import PLURALS, because

KIND_WORDS = {word: Kind(kind) for kind, plural in PLURALS.items() for word in (str(kind), plural)}
KIND_WORDS |= dict.fromkeys(["whiskey", "whiskeys", "whiskys"], Kind.WHISKY)


def item_for(drink: Drink, prediction: Prediction, *, remark: str = "", section: str = "") -> Item:
    mean, low, high = (round(value, 1) for value in (prediction.mean, prediction.low, prediction.high))
    about = ", ".join(filter(None, [what_it_is(drink), remark]))
    why = f": {because(prediction.reasons)}" if prediction.reasons else ""
    return Item(
        drink.name,
        f"{mean:.1f} ({low:.1f} to {high:.1f})  {drink.name} ({about}){why}",
        section=section,
        command=f"/recipe {drink.name}" if drink.recipe else f"/pick {drink.kind}: {drink.name}",
        kind=drink.kind.value,
        predicted=mean,
        low=low,
        high=high,
        reasons=prediction.reasons,
        note=remark or None,
    )


def what_it_is(drink: Drink) -> str:
    """A word or two for someone who does not know the name: "red wine", "Islay whisky"."""
    match drink.kind:
        case Kind.WINE if drink.group and drink.group != drink.name.lower():
            return f"{drink.group} wine"
        case Kind.BEER if drink.style and drink.style.lower() not in drink.name.lower():
            return drink.style
        case Kind.WHISKY if drink.style and drink.style.lower() not in drink.name.lower():
            return drink.style if "whisk" in drink.style.lower() else f"{drink.style} whisky"
    return drink.kind.value
