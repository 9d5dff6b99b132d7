import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from engine.drinks.catalogue import lookup
from engine.drinks.drink import Kind


def best(reply):
    assert reply.ok, reply.text
    return reply.candidates[0].label


def odds(reply, label):
    return next((each.probability for each in reply.candidates if each.label == label), 0)


def follow_ups(reply):
    return [action.command for action in reply.actions if not action.is_score]


@pytest.mark.parametrize(
    ("command", "label"),
    [
        ("/wine grassy, gooseberry, very zesty", "Sauvignon Blanc"),
        ("/wine pale, sour cherry, tar and roses, very drying", "Nebbiolo"),
        ("/wine smells of petrol and lime", "Riesling"),
        ("/wine rose petals and lychee", "Gewürztraminer"),
        ("/beer banana and clove, cloudy", "Wheat Beer"),
        ("/beer black, coffee, creamy head", "Stout"),
        ("/beer hoppy=9 bitter=9 fruity=7 abv=6.8 ibu=65", "IPA"),
        ("/whisky peat smoke and seaweed", "Scotland"),
        ("/whisky sweet corn, caramel and charred oak", "USA"),
        ("/whisky smoky=9 briny=8", "Scotland"),
    ],
)
def test_a_typical_description_is_recognised(ask, command, label):
    reply = ask(command)
    assert best(reply) == label
    probabilities = [each.probability for each in reply.candidates]
    assert len(probabilities) >= 3
    assert probabilities == sorted(probabilities, reverse=True)
    assert reply.evidence
    assert "Look for: " in reply.text
    assert "Goes with: " in reply.text


@pytest.mark.parametrize(
    ("command", "label"),
    [
        ("/wine Chablis", "Chardonnay"),
        ("/wine a Rioja, cherry and vanilla", "Tempranillo"),
        ("/wine white Rioja", "Macabeo"),
        ("/wine Shiraz", "Syrah"),
        ("/wine St. Émilion 2015", "Bordeaux-style Red Blend"),
        ("/wine Assyrtiko, lemony", "Assyrtiko"),
        ("/wine a rosé of Pinot Noir", "Rosé"),
        ("/beer hefeweizen", "Wheat Beer"),
        ("/beer a saison, sweet=5", "Farmhouse Ale"),
        ("/whisky Islay", "Scotland"),
        ("/whisky Yamazaki 12, smoky", "Japan"),
        ("/whisky bourbon cask, peat and iodine", "Scotland"),
    ],
)
def test_a_name_settles_it(ask, command, label):
    reply = ask(command)
    assert best(reply) == label
    assert odds(reply, label) > 0.6


def test_a_comparison_sways_less_than_a_name_and_a_denial_rules_out(ask):
    note = "gooseberry, grassy"
    plain, like, named = (
        odds(ask(f"/wine {start}{note}"), "Chardonnay") for start in ("", "like a Chablis, ", "Chablis, ")
    )
    assert plain < like < named
    assert best(ask("/wine not a Chardonnay, but buttery and oaky")) != "Chardonnay"


@pytest.mark.parametrize(
    ("note", "colour"),
    [
        ("a white with cherry, plum and firm tannins", "white"),
        ("white wine, tar and roses", "white"),
        ("a white Merlot", "white"),
        ("a red, gooseberry and lime", "red"),
        ("white pepper, blackberry and smoked meat", "red"),
        ("red apple, quince and honey", "white"),
    ],
)
def test_only_the_wines_own_colour_rules_grapes_out(ask, note, colour):
    reply = ask(f"/wine {note}")
    stated = note.startswith(("a ", "white wine"))
    labels = [each.label for each in reply.candidates] if stated else [best(reply)]
    assert {lookup(label, Kind.WINE).colour for label in labels} == {colour}


def test_a_grape_of_the_other_colour_is_pointed_out(ask):
    assert "Merlot is red" in ask("/wine a white Merlot").text


def test_no_oak_is_not_oak(ask):
    oaked, unoaked = (ask(f"/wine a white, apple, {oak}") for oak in ("oak", "no oak"))
    assert odds(unoaked, "Chardonnay") < odds(oaked, "Chardonnay")
    assert "oak" not in unoaked.evidence
    assert ask("/wine a white, apple, oak-free").candidates == unoaked.candidates
    assert "smoky" not in ask("/whisky no smoke, honey and pears").text.partition("Look for")[0]


def test_a_typo_is_mended_out_loud_and_an_english_word_is_left(ask):
    reply = ask("/wine Goosbery, grassy")
    assert best(reply) == "Sauvignon Blanc"
    assert "Read “goosbery” as gooseberry." in reply.text
    assert "Goosbery" in reply.evidence
    assert best(ask("/wine chardonay")) == "Chardonnay"
    assert "Read" not in ask("/wine cherry and plum, drunk with my puppy").text


@pytest.mark.parametrize("kind", ["wine", "beer", "whisky"])
@pytest.mark.parametrize("text", ["", "what time is it", "my dog is big and likes long walks", "qwerty 123"])
def test_text_about_no_drink_is_declined_with_an_example(ask, kind, text):
    reply = ask(f"/{kind} {text}")
    assert not reply.ok
    assert ask(follow_ups(reply)[0]).ok


def test_vague_text_gets_low_odds_and_a_question_whose_answers_work(ask):
    reply = ask("/wine fruity and nice")
    assert reply.candidates[0].probability < 0.4
    assert "red, white" in reply.text
    assert len({best(ask(command)) for command in follow_ups(reply)}) >= 3
    assert "red, white" not in ask("/wine a fruity red").text


def test_someone_who_gives_scores_is_asked_for_another(ask):
    reply = ask("/beer sweet=5")
    assert "from 0 to 10?" in reply.text
    assert all(ask(command).ok for command in follow_ups(reply))


def test_a_note_on_another_kind_of_drink_is_pointed_there(ask):
    assert "/beer hoppy, piney IPA" in follow_ups(ask("/wine hoppy, piney IPA"))


def test_words_and_figures_count_together(ask):
    weak, strong = (ask(f"/beer raisins, caramel and clove, {abv}%") for abv in (6.5, 11))
    assert odds(strong, "Quadrupel (Quad)") > odds(weak, "Quadrupel (Quad)")


def test_scores_are_charted_against_the_style(ask):
    reply = ask("/beer hoppy=9 sour=1 abv=6.5")
    chart = reply.charts[-1]
    assert chart.reference_label == best(reply)
    assert [(bar.label, bar.value) for bar in chart.bars] == [("hoppy", 9), ("sour", 1)]
    assert all(0 <= bar.reference <= 10 for bar in chart.bars)


def test_wine_takes_scores_as_words(ask):
    assert ask("/wine tannin=9 oak=0").candidates == ask("/wine high tannin, no oak,").candidates
    assert "0 to 10" in ask("/wine tannin=40").text


def test_a_whisky_gets_a_family_and_distilleries_of_its_country(ask):
    facts = dict(
        line.split(": ", 1) for line in ask("/whisky peat and brine").text.split("\n") if ": " in line
    )
    assert "smok" in facts["Flavour family"]
    nearest = facts["Nearest distilleries"].rstrip(".").split(", ")
    assert {lookup(name, Kind.WHISKY).drink.country for name in nearest} == {"Scotland"}


@pytest.mark.parametrize(
    ("command", "name"), [("/wine a Barolo, tarry", "Barolo"), ("/beer banana, clove, cloudy", "Hefeweizen")]
)
def test_the_answer_can_be_rated_at_once(ask, command, name):
    ask(command)
    assert ask("/rate 8").ok
    assert [(item.name, item.score) for item in ask("/history").items] == [(name, 8)]


def test_a_preview_serves_nothing(ask):
    assert ask("/wine Barolo", preview=True).serving is None
    assert not ask("/rate 8").ok


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from(["wine", "beer", "whisky", "quality"]),
    st.lists(
        st.sampled_from(
            ["a", "not", "red", "white", "rosé", "port", "fizzy", "oak", "IPA", "St.", "=", "9", "%"]
        )
        | st.text(max_size=4),
        max_size=8,
    ),
)
def test_any_text_gets_odds_or_a_refusal(ask, kind, words):
    reply = ask(f"/{kind} {' '.join(words)}", preview=True)
    assert not reply.ok or 0 < sum(each.probability for each in reply.candidates) <= 1.001


def test_quality_gives_a_range_and_what_moved_it(ask):
    good, poor = ask("/quality red alcohol=13 va=0.3"), ask("/quality red alcohol=9 va=1.1")
    assert int(best(good)) > int(best(poor))
    assert "likely" in good.text
    assert "alcohol 13%" in good.evidence
    assert all(bar.value < 0 for bar in poor.charts[-1].bars)


def test_quality_flags_the_unusual_and_refuses_the_impossible(ask):
    assert "outside the range" in ask("/quality white alcohol=17").text
    assert not ask("/quality white ph=9").ok
    assert not ask("/quality red").ok


def test_quality_asks_for_the_colour(ask):
    reply = ask("/quality alcohol 12, free SO2 30")
    assert not reply.ok
    assert [ask(command).ok for command in follow_ups(reply)] == [True, True]


def test_a_wild_guess_cannot_be_rated(ask):
    reply = ask("/wine nice")
    assert "Look for" not in reply.text
    assert reply.serving is None


def test_a_fault_is_named_unless_it_is_denied(ask):
    assert "cork taint" in ask("/wine red, wet cardboard, no fruit").text
    assert "cork taint" not in ask("/wine red, cherry, not musty").text
