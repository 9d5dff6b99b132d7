"""Reading replies as a person would."""

import re

WELL_STOCKED = (
    "gin, vodka, Bacardi, bourbon, Rittenhouse, tequila, cognac, Campari, sweet vermouth, dry vermouth, "
    "Cointreau, Disaronno, Baileys, Angostura, orgeat, limes, lemons, oranges, sugar, honey, eggs, cream, "
    "mint, soda, tonic, ginger beer"
)


def names(reply):
    assert reply.ok, reply.text
    return [item.name for item in reply.items]


def poured(reply):
    assert reply.ok, reply.text
    return [line.name for line in reply.recipe.ingredients]


def count_in(reply):
    """The first number in the title."""
    return int(re.search(r"\d+", reply.lines[0].text)[0])


def press(ask, reply, label):
    return ask(next(action.command for action in reply.actions if action.label.startswith(label)))
