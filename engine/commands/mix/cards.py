"""A recipe as a reply: what to pour, how, and what it comes to."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.commands.mix.order import Order
from engine.commands.mix.portion import Portion
from engine.commands.reply import Action, CardLine, Gauge, Line, RecipeCard, Reply, Style, score_actions
from engine.commands.session import Session
from engine.drinks import measures
from engine.drinks.drink import Drink, Kind
from engine.drinks.ingredient import Role
from engine.drinks.recipe import Method, Pour, Recipe
from engine.mixing.balance import describe
from engine.mixing.craft import load_craft
from engine.mixing.families import family_of
from engine.mixing.physics import Finished, finish, is_top
from engine.mixing.serving import dress, steps
from engine.taste.palate import Prediction
from engine.taste.reasons import because
from engine.text import counted, listed

UK_UNIT_G = 8


def recipe_reply(
    session: Session,
    recipe: Recipe,
    order: Order | None = None,
    *,
    aside: str = "",
    notes: Sequence[str] = (),
    remarks: Sequence[Line] = (),
) -> Reply:
    """Serve a recipe. `aside` follows its name, `notes` stand above it and `remarks` below."""
    order = order or Order()
    recipe = dress(recipe, session.exclusions)
    drink = Drink(Kind.COCKTAIL, recipe.name, recipe=recipe)
    prediction = None if session.in_group else session.palate.predict(drink)
    card, rows = _card(session, recipe, order.portion, prediction)
    heading = " ".join(filter(None, [recipe.name, order.portion.words, aside and f"({aside})"]))
    width = max(len(row.amount) for row in rows)
    lines = [
        *_conflicts(session, recipe),
        *(Line(note, Style.NOTE) for note in notes),
        Line(heading, Style.TITLE),
        *(
            Line(f"  {row.amount:>{width}}  {row.name}{' (optional)' * row.pour.optional}", Style.ROW)
            for row in rows
        ),
        Line(card.steps),
        Line(),
        Line(f"{_figures(session, card)} · {describe(recipe)}"),
        *([Line(_forecast(prediction))] if prediction else []),
        *remarks,
    ]
    serving = session.serve(drink, order)
    return Reply(lines, recipe=card, serving=serving, actions=_actions(serving, card, order))


def _card(
    session: Session, recipe: Recipe, portion: Portion, prediction: Prediction | None
) -> tuple[RecipeCard, list[measures.Line]]:
    """Every figure comes from the amounts as they are shown, after scaling and rounding."""
    unit = session.settings.unit
    rows = measures.lines([measures.scaled(pour, portion.servings) for pour in recipe.pours], unit)
    shown = replace(recipe, pours=tuple(row.pour for row in rows))
    ingredients = [CardLine(row.name, row.pour.ml, row.pour.ingredient.abv, row.amount) for row in rows]
    finished = finish(shown)
    water_ml, method = finished.water_ml, steps(recipe)
    if portion.bottled:
        if water_ml:
            part = measures.part_size(shown.pours) if unit is measures.Unit.PARTS else measures.OUNCE
            rows.append(measures.display(Pour(session.pantry["water"], water_ml), unit, part))
            water_ml = rows[-1].pour.ml
        bottled = replace(recipe, pours=tuple(row.pour for row in rows), method=Method.POURED)
        finished, method = finish(bottled), _bottling(session, bottled, portion.servings)
    elif portion.servings > 1:
        mixed = sum(pour.ml for pour in shown.pours if not is_top(pour)) / portion.servings
        share = f", with about {measures.volume(mixed, unit)} of the mix" * bool(mixed)
        method = f"For each glass{share}: {method[0].lower()}{method[1:]}"
    card = RecipeCard(
        name=recipe.name,
        method=recipe.method,
        family=recipe.family,
        glass=recipe.glass,
        garnish=recipe.garnish,
        steps=method,
        servings=portion.servings,
        ingredients=ingredients,
        abv=round(finished.abv, 2),
        volume_ml=round(finished.volume_ml, 1),
        water_ml=round(water_ml, 1),
        sugar=round(finished.sugar, 2),
        acid=round(finished.acid, 3),
        alcohol_g=round(finished.alcohol_g, 2),
        standard_drinks=round(finished.alcohol_g / session.settings.standard_drink_g, 2),
        calories=round(finished.calories),
        gauges=_gauges(recipe, finished),
        predicted=round(prediction.mean, 2) if prediction else None,
        low=round(prediction.low, 2) if prediction else None,
        high=round(prediction.high, 2) if prediction else None,
    )
    return card, rows


def _gauges(recipe: Recipe, finished: Finished) -> list[Gauge]:
    usual = load_craft().norms[family_of(recipe)]
    return [
        Gauge("Strength", round(finished.abv, 1), round(usual.abv_low, 1), round(usual.abv_high, 1), "%"),
        Gauge(
            "Sugar",
            round(finished.sugar, 1),
            round(usual.sugar_low, 1),
            round(usual.sugar_high, 1),
            "g/100 ml",
        ),
        Gauge("Acid", round(finished.acid, 2), round(usual.acid_low, 2), round(usual.acid_high, 2), "%"),
    ]


def _bottling(session: Session, batch: Recipe, servings: int) -> str:
    """Bubbles and egg wait until serving: the first goes flat in a bottle, and the second spoils."""
    eggs = [pour for pour in batch.pours if pour.ingredient.role is Role.EGG]
    tops = [pour for pour in batch.pours if is_top(pour)]
    kept = [pour for pour in batch.pours if pour not in eggs + tops]
    but = f" but the {listed([pour.name for pour in eggs + tops])}" if eggs or tops else ""
    is_fresh = any(pour.ingredient.role in (Role.SOUR, Role.JUICE, Role.DAIRY, Role.PRODUCE) for pour in kept)
    glassful = measures.volume(sum(pour.ml for pour in kept) / servings, session.settings.unit)
    finishing = [
        f"{verb} its share of the {listed([pour.name for pour in pours])}"
        for verb, pours in (("shake with", eggs), ("top with", tops))
        if pours
    ]
    return (
        f"Stir everything{but} together, bottle and chill well{'; serve the same day' * is_fresh}. "
        f"For each glass, {listed([f'pour {glassful}', *finishing])}."
    )


def _figures(session: Session, card: RecipeCard) -> str:
    settings = session.settings
    volume = measures.volume(card.volume_ml / card.servings, settings.unit)
    noun = "UK unit" if settings.standard_drink_g == UK_UNIT_G else "standard drink"
    drinks = counted(round(card.standard_drinks / card.servings, 1), noun)
    each = " each" * (card.servings > 1)
    return f"{card.gauges[0].value:.1f}% · {volume}{each} · {drinks}{each}"


def _forecast(prediction: Prediction) -> str:
    mean, low, high = (round(value * 2) / 2 for value in (prediction.mean, prediction.low, prediction.high))
    reasons = f": {because(prediction.own_reasons)}" if prediction.own_reasons else ""
    return f"You'd give it about {mean:g} ({low:g} to {high:g}){reasons}."


def _conflicts(session: Session, recipe: Recipe) -> list[Line]:
    """A drink asked for by name is shown even if it breaks an exclusion, but never without saying so."""
    found: dict[str, list[str]] = {}
    for pour, reason in [] if session.in_group else session.exclusions.conflicts(recipe):
        found.setdefault(reason, []).append(pour.name)
    return [
        Line(f"⚠ You avoid {reason}, and this has {listed(names)}.", Style.WARNING)
        for reason, names in found.items()
    ]


def _actions(serving: int | None, card: RecipeCard, order: Order) -> list[Action]:
    if serving is None:
        return []
    tweaks = [
        "less sweet" if card.sugar > 3 else "sweeter",
        *(["stronger", "lighter"] if card.abv else ["more sour"]),
    ]
    return [
        *score_actions(serving),
        Action("Another", f"/another #{serving}"),
        *(Action(words.capitalize(), f"/tweak #{serving} {words}") for words in tweaks),
    ]
