import pytest

from engine.drinks.pantry import load_pantry
from engine.drinks.recipe_text import parse_line
from engine.training.data.french import english_line


@pytest.mark.parametrize(
    ("line", "name", "ml"),
    [
        ("4.0|cl de|rhum ambré", "gold rum", 40),
        ("2.0|traits de|sirop de fraises", "strawberry syrup", 1.6),
        ("3.0|cl de|jus de citrons verts", "lime juice", 30),
        ("1.0|blanc d'|oeufs", "egg white", 30),
    ],
)
def test_a_french_line_reads_as_an_english_one(line, name, ml):
    pour = parse_line(english_line(line), load_pantry())
    assert (pour.ingredient.name, pour.ml) == (name, pytest.approx(ml))


def test_an_unknown_form_is_not_guessed():
    assert english_line("2.0||queues de cerises") == ""
