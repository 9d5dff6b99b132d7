import pytest

from engine.training.data.french import english_line
from tests.drinks import test_measures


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
    pour = test_measures.pour(english_line(line))
    assert (pour.ingredient.name, pour.ml) == (name, pytest.approx(ml))


def test_an_unknown_form_is_not_guessed():
    assert english_line("2.0||queues de cerises") == ""
