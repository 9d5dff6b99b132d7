"""Recipes and wishes, written as a person would."""

from msgspec.structs import replace

from engine.commands.mix.requests import read_request
from engine.drinks.classics import load_book
from engine.drinks.pantry import load_pantry
from engine.drinks.recipe import Method, Pour, Recipe
from engine.mixing.invent import invent
from engine.mixing.preferences import Preferences

PANTRY = load_pantry()


def recipe(method, **ml):
    pours = (Pour(PANTRY.resolve(name.replace("_", " ")).ingredient, amount) for name, amount in ml.items())
    return Recipe("", tuple(pours), Method(method))


def classic(name):
    return load_book().find(name).recipe


def wish(words="", shelf=None, **changes):
    stock = shelf and tuple(PANTRY[name] for name in shelf.split(", "))
    return replace(read_request(words, PANTRY).wish, shelf=stock, **changes)


def made(words="", shelf=None, taste=None, **changes):
    return invent(wish(words, shelf, **changes), taste or Preferences(), PANTRY).recipe


def amounts(drink):
    return {pour.ingredient.name: pour.ml for pour in drink.pours}


def holds(drink, kind):
    return any(PANTRY.is_a(pour.ingredient, kind) for pour in drink.pours)
