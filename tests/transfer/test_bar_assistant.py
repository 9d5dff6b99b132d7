import json

import pytest

from engine.transfer import limits
from tests.transfer.files import archive


def line(name, amount, units, **more):
    return {"_id": name.lower().replace(" ", "-"), "name": name, "amount": amount, "units": units, **more}


def cocktail(name, *lines, method="Shake", instructions="Mix."):
    return {"name": name, "instructions": instructions, "method": method, "abv": 99, "ingredients": lines}


SOUR = cocktail("Quay Sour", line("Gin", 45, "ml"), line("Lemon juice", 0.75, "oz"), line("Honey", 2, "tsp"))
PACK = {
    "_meta.json": "{}",
    "cocktails/quay-sour/data.json": json.dumps(SOUR),
    "cocktails/quay-sour/picture.jpg": bytes(50_000),
    "cocktails/velm/data.json": json.dumps(cocktail("Velm Neat", line("Velmora", 50, "ml"), method="Stir")),
    "cocktails/x/data.json": json.dumps(cocktail("Odd", line("Gin", 45, "ml"), line("Qwzx", 5, "ml"))),
    "ingredients/gin/data.json": '{"_id": "gin", "name": "Gin", "strength": 47}',
    "ingredients/amaro/data.json": '{"_id": "amaro", "name": "Amaro", "strength": 0}',
    "ingredients/velmora/data.json": json.dumps(
        {"_id": "velmora", "_parent_id": "amaro", "name": "Velmora", "strength": 31}
    ),
    "bar_shelf.json": '["gin", "velmora", "lemon-juice"]',
}


def poured(reply):
    return [(each.name, each.display) for each in reply.recipe.ingredients]


def test_a_datapack_brings_its_recipes_shelf_and_own_bottles(send, ask, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 10_000)  # less than its picture
    reply = send(archive(PACK))
    assert reply.added == 0 and "2 recipes, 3 things on the shelf and 1 ingredient" in reply.text
    assert [(each.row, "Qwzx" in each.reason) for each in reply.skipped] == [(3, True)]
    assert {item.kind for item in ask("/shelf").items} == {"gin", "Velmora", "lemon juice"}
    assert ask("/recipe Quay Sour").recipe.ingredients[0].abv == 47
    assert 20 < ask("/recipe Velm Neat").recipe.abv < 31
    assert "Nothing new" in send(archive(PACK)).text
    ask("/undo")
    assert not ask("/saved").items and not ask("/shelf").items


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(SOUR),
        json.dumps([SOUR]),
        archive({"cocktails/quay-sour/recipe.json": json.dumps(SOUR)}),
        json.dumps(
            {
                "recipe": SOUR | {"ingredients": [each | {"name": ""} for each in SOUR["ingredients"]]},
                "ingredients": [{"_id": each["_id"], "name": each["name"]} for each in SOUR["ingredients"]],
            }
        ),
    ],
    ids=["one", "several", "archive", "draft 2"],
)
def test_an_imported_recipe_follows_the_chosen_unit(send, ask, content):
    ask("/units oz")
    send(content)
    assert poured(ask("/recipe Quay Sour"))[:2] == [("gin", "1 1/2 oz"), ("lemon juice", "3/4 oz")]


def test_ranges_dashes_garnishes_tops_and_free_text_measures(send, ask):
    lines = (
        line("Gin", 30, "ml", amount_max=60),
        line("Angostura", 2, "ds"),
        line("Orange", 1, "twist"),
        line("Egg", 1, "yolk", optional=True),
        line("Tonic", 1, "topup"),
    )
    send(json.dumps(cocktail("Long Quay", *lines, method="Build")))
    reply = ask("/recipe Long Quay")
    assert [display for _, display in poured(reply)][:3] == ["30-60 ml", "2 dashes", "1 twist"]
    assert "egg yolk (optional)" in reply.text and reply.recipe.ingredients[-1].ml >= 60
    assert "measure “blobs”" in send(json.dumps(cocktail("Odd", line("Gin", 30, "blobs")))).text


def test_a_recipe_of_ones_own_is_never_replaced(send, ask):
    ask("/check 60 ml rum, 20 ml lime, 20 ml simple syrup, shaken")
    ask("/save Quay Sour")
    assert "Quay Sour 2" in send(json.dumps(SOUR)).text
    send(json.dumps(SOUR))
    assert [item.name for item in ask("/saved").items] == ["Quay Sour", "Quay Sour 2"]
    assert "rum" in ask("/recipe Quay Sour").text
