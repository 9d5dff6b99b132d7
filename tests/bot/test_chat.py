"""A private chat with a real bot process."""

import json
import re
import time

from db.inbox import DOUBLE_TAP
from engine.commands.caller import Caller
from engine.commands.catalog import COMMANDS
from tests.bot.stored import drain, eventually, history, scores


def test_the_menus_list_every_command_but_keep_personal_ones_out_of_groups(telegram):
    everywhere, in_groups = (
        {command["command"] for command in call.fields["commands"]}
        for call in telegram.calls["setMyCommands"]
    )
    assert everywhere == set(COMMANDS)
    assert {"make", "round"} <= in_groups
    assert not in_groups & {"history", "taste", "export", "link"}


def test_every_example_gets_an_answer_that_telegram_accepts(ann, terminal):
    examples = [example for command in COMMANDS.values() for example in command.usage]
    for example in examples:
        ann.send(example)
    assert ann.answer_to(ann.press(ann.message("the end"), "nothing")).text
    assert len(ann.seen) >= len(examples)
    assert not [call.text for call in ann.seen if "went wrong" in call.text]


def test_a_newcomer_gets_a_drink_in_two_taps_and_rates_it_with_a_third(ann, terminal):
    card = ann.tap(ann.say("/start"), "Gin")
    assert card.method == "editMessageText"
    assert "gin" in card.text and "standard drink" in card.text
    assert "8" in ann.toast(card, "8").text
    rated = ann.wait(3)
    assert rated.text == card.text
    assert "✓ 8" in rated.buttons
    assert scores(terminal, ann) == [8]
    corrected = ann.tap(rated, "6")
    assert {"✓ 6", "8"} <= set(corrected.buttons)
    assert scores(terminal, ann) == [6]


def test_a_wine_is_named_from_its_taste(ann):
    assert "Sauvignon Blanc" in ann.say("/wine grassy, gooseberry, very zesty").text


def test_plain_words_make_a_drink_and_a_bare_number_rates_it(ann, terminal):
    assert "lime" in ann.say("gin and lime, not too strong").text
    ann.say("7,5")
    assert scores(terminal, ann) == [7.5]


def test_buttons_and_replies_act_on_the_drink_in_their_own_message(ann, terminal):
    negroni, daiquiri, _ = (ann.say(f"/recipe {name}") for name in ("negroni", "daiquiri", "martini"))
    ann.tap(negroni, "9")
    ann.say("4", reply_to_message=daiquiri.message)
    assert [(item.name, item.score) for item in history(terminal, ann)] == [("Negroni", 9), ("Daiquiri", 4)]
    tweaked = ann.tap(daiquiri, "Less sweet")
    assert tweaked.message["message_id"] == daiquiri.message["message_id"]
    assert "rum" in tweaked.text and tweaked.text != daiquiri.text


def test_a_double_tap_counts_once(ann, terminal):
    card = ann.say("/make gin")
    for label in ("8", "Another"):
        taps = [ann.press(card.message, card.buttons[label]) for _ in range(2)]
        assert all(ann.answer_to(tap) for tap in taps)
    assert [call.method for call in ann.seen[1:]] == ["editMessageReplyMarkup", "editMessageText"]
    ann.say("/undo")
    assert scores(terminal, ann) == []


def test_the_same_button_works_again_later_even_if_the_message_does_not_change(ann, terminal):
    card = ann.say("/recipe negroni")
    rated = ann.tap(card, "8")
    terminal.answer("/undo", Caller(who=ann.id))
    drain(terminal)
    time.sleep(DOUBLE_TAP.total_seconds())
    ann.toast(rated, "✓ 8")
    assert scores(terminal, ann) == [8]
    assert "/make" in ann.say("/help").text  # "Not modified" brought no second copy of the card.


def test_a_long_list_is_paged_in_place(ann, terminal):
    for number in range(23):
        terminal.answer(f"/rate negroni {number % 10 + 1}", Caller(who=ann.id))
    first = ann.say("/history")
    last = ann.tap(ann.tap(first, "More ›"), "More ›")
    assert last.message["message_id"] == first.message["message_id"]
    assert last.text.count("Negroni") == 3 and "Page 3 of 3" in last.text
    assert list(last.buttons) == ["‹ Back"]


def test_turning_the_page_after_a_change_does_not_make_the_change_again(ann):
    bottles = "gin, vodka, bourbon, rye, tequila, mezcal, cognac, Campari, Aperol, Cointreau, limes, lemons"
    ann.say(f"/avoid {bottles}")
    listing = ann.say("/avoid tonic")
    ann.say("/allow tonic")
    second = ann.tap(listing, "More ›")
    assert "Page 2 of 2" in second.text
    assert "tonic" not in second.text + ann.tap(second, "‹ Back").text


def test_the_quiz_runs_in_one_message(ann, terminal):
    first = ann.say("/quiz")
    second = ann.tap(first, "7")
    assert second.message["message_id"] == first.message["message_id"]
    assert second.text != first.text
    assert scores(terminal, ann) == [7]


def test_taste_comes_with_a_chart(ann, terminal):
    for rating in ("negroni 9", "boulevardier 9", "americano 8", "mojito 3", "daiquiri 4", "pina colada 2"):
        terminal.answer(f"/rate {rating}", Caller(who=ann.id))
    ann.send("/taste")
    photo = ann.telegram.wait(lambda: [call for call in ann.seen if call.method == "sendPhoto"])[0]
    assert photo.files["photo"].body.startswith(b"\xff\xd8")


def test_markup_in_a_note_stays_text(ann):
    ann.say("/rate negroni 8 <b>bold</b> & <i")
    assert "<b>bold</b> & <i" in ann.say("/history").text


def test_an_edited_message_is_not_run_again(ann, terminal):
    ann.say("/rate negroni 8")
    ann.telegram.push(edited_message=ann.message("/rate negroni 9"))
    assert "1 rating" in ann.say("/history").text


def test_buttons_that_match_nothing_are_answered_and_store_nothing(ann, bob, terminal):
    theirs = bob.say("/recipe negroni")
    mine = ann.say("/help").message
    for data in ("nonsense", "@0123456789abcdef", "99999999999999999999>/history", theirs.buttons["8"]):
        assert ann.answer_to(ann.press(mine, data)).fields["show_alert"]
    assert scores(terminal, ann) == scores(terminal, bob) == []


def test_a_tap_on_a_message_that_is_gone_is_answered_in_a_new_one(ann):
    start = ann.say("/start")
    del ann.telegram.messages[ann.id, start.message["message_id"]]
    assert ann.tap(start, "Rum").method == "sendMessage"
    inaccessible = {"chat": start.message["chat"], "message_id": start.message["message_id"], "date": 0}
    ann.press(inaccessible, start.buttons["Gin"])
    assert "gin" in ann.wait(3).text


def test_a_photo_gets_a_word_of_help(ann):
    photo = [{"file_id": "p", "file_unique_id": "p", "width": 1, "height": 1}]
    assert "/help" in ann.say(photo=photo).text


def test_inline_results_are_personal_to_cache_and_impersonal_to_read(ann, bob):
    ann.say("/units oz")
    ann.say("/recipe daiquiri")
    hers, his = ann.search("negroni"), bob.search("negroni")
    assert hers["is_personal"] and hers["cache_time"] <= 30
    shared = [answer["results"][0]["input_message_content"]["message_text"] for answer in (hers, his)]
    assert "1 oz" in shared[0] and "30 ml" in shared[1]
    assert "You'd give" not in shared[0]
    assert "Daiquiri" in ann.say("/rate 8").text  # A search does not become the last drink.
    assert len(ann.search("mezcal")["results"]) > 1
    assert ann.search("qqqq zzzz")["results"] == []


def test_an_export_comes_as_a_file_that_can_be_sent_back(ann, bob, terminal):
    ann.say("/rate negroni 8")
    exported = ann.say("/export").files["document"]
    assert json.loads(exported.body)
    bob.send(document=bob.document(exported.filename, exported.body))
    eventually(lambda: scores(terminal, bob) == [8])


def test_the_answer_to_a_question_about_a_file_applies_to_that_file(ann, terminal):
    question = ann.say(document=ann.document("mine.csv", b"drink,rating\nNegroni,4\nDaiquiri,3\n"))
    ann.say(document=ann.document("other.csv", b"drink,rating\nMojito,2\n"))
    assert scores(terminal, ann) == []
    ann.tap(question, next(label for label in question.buttons if label.endswith("5")))
    assert sorted(scores(terminal, ann)) == [6, 8]


def test_a_file_that_is_too_big_is_refused_whether_or_not_its_size_is_declared(ann):
    assert "20 MB" in ann.say(document=ann.document("big.csv", b"", file_size=21 * 2**20)).text
    assert "20 MB" in ann.say(document=ann.document("big.csv", bytes(21 * 2**20))).text


def test_a_link_code_joins_both_sets_of_ratings_once(ann, bob, terminal):
    at_home = Caller(who="linked")
    terminal.answer("/rate negroni 9", at_home)
    ann.say("/rate daiquiri 5")
    code = re.search(r"/link \S+", terminal.answer("/link", at_home).text)[0]
    assert "Linked" in ann.say(code).text
    assert "Linked" not in bob.say(code).text
    assert [item.score for item in terminal.answer("/history", at_home).items] == [5, 9]


def test_forget_asks_and_then_leaves_no_trace_in_any_file(ann, bot, terminal):
    def traces():
        stored = b"".join(file.read_bytes() for file in bot.home.glob("*") if "journal" not in file.name)
        return [trace for trace in (b"Zanzibar", ann.id.to_bytes(6)) if trace in stored]

    ann.say("/rate negroni 8 in Zanzibar")
    ann.say("/recipe negroni")
    ann.say("/save Zanzibar " + "nights " * 9)
    listing = ann.say("/saved")
    assert "Zanzibar" in ann.tap(listing, next(iter(listing.buttons))).text  # a button too long to carry
    question = ann.say("/forget")
    assert len(traces()) == 2
    assert "erased" in ann.tap(question, "Erase everything").text
    eventually(lambda: not traces())
