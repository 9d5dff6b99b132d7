import pytest

from engine.commands.caller import Caller
from engine.commands.controls import Controls


@pytest.fixture
def controls(tipple):
    return Controls(tipple, Caller(preview=True))


@pytest.mark.parametrize(
    ("typed", "completed"),
    [
        ("/canm", "/canmake "),
        ("/make gin lime j", "/make gin lime juice "),
        ("/shelf add gin, BENEDIC", "/shelf add gin, Bénédictine "),
        ("/recipe pina c", "/recipe Piña Colada "),
        ("/rate lagav", "/rate Lagavulin "),
        ("gin and campa", "gin and Campari "),
        ("/units o", "/units oz"),
    ],
)
def test_the_best_completion(controls, typed, completed):
    assert controls.complete(typed)[0].line == completed


@pytest.mark.parametrize(
    "typed", ["", "8", "/help", "/make rye ", "/make 12%", "/nonsense gi", "/import /no/\0/x"]
)
def test_nothing_to_complete(controls, typed):
    assert controls.complete(typed) == []


def test_a_persons_own_names_are_completed(controls, ask):
    assert controls.complete("/rate zzy") == []
    ask("/rate beer: Zzyzx Lager = 7")
    ask("/recipe negroni")
    ask("/save Zzz Nightcap")
    assert {each.label for each in controls.complete("/rate zz")} == {"Zzyzx Lager", "Zzz Nightcap"}


def test_every_offered_word_is_understood(controls, ask):
    assert [word for word in controls.wine_words() if not ask(f"/wine {word}", preview=True).ok] == []
    for kind in ("beer", "whisky"):
        for figure in controls.figures(kind):
            assert ask(f"/{kind} sweet=5 {figure.name}={figure.slider[1]}", preview=True).ok
