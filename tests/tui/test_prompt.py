from textual import events


async def test_a_request_and_a_score_typed_ahead_rate_the_new_drink(launch, ratings):
    async with launch() as user:
        await user.type("/make tequila 12%\n8\n")
        assert "tequila" in user.recipe.ingredients[0].name
        assert ratings() == [(user.recipe.name, 8)]
        assert "✓ tequila" in user.screen and "12%" in user.screen  # the controls follow the prompt
        await user.click("Undo")
        assert ratings() == []


async def test_completion_and_recall(launch):
    async with launch() as user:
        prompt = user.app.shell.prompt
        await user.type("/rec")
        assert "/recipe" in user.screen
        await user.type("\tpaper pl\t")
        assert prompt.value == "/recipe Paper Plane "
        await user.type("\n/make sweet ver\t")
        assert user.recipe.name == "Paper Plane"
        assert prompt.value == "/make sweet vermouth "
        await user.press("up")
        assert prompt.value == "/recipe Paper Plane"
        await user.press("down")
        assert prompt.value == "/make sweet vermouth "
        await user.type("camp")
        await user.click("Campari  ")
        assert prompt.value == "/make sweet vermouth Campari "


async def test_a_question_is_answered_by_choosing(launch, ratings):
    async with launch() as user:
        await user.type("/rate Zzyzx 7\n")
        assert ratings() == []
        await user.click(" Beer ")
        assert ratings() == [("Zzyzx", 7)]


async def test_a_long_reply_goes_to_the_chat_where_its_rows_can_be_chosen(launch):
    async with launch() as user:
        await user.type("/recipe mezcal campari\n")
        assert user.app.shell.current == "chat"
        await user.click("Mezcal Negroni")
        await user.until("› /recipe Mezcal Negroni")
        assert "Strength" in user.screen


async def test_a_score_after_a_quiz_question_answers_it_and_not_the_recipe_behind(launch, ask, ratings):
    question = ask("/quiz", preview=True).text
    async with launch() as user:
        await user.type("/quiz\n")
        await user.type("7\n")
        [(name, score)] = ratings()
        assert name in question and score == 7
        await user.until("2 of 10")


async def test_the_card_keeps_its_drink_but_follows_the_settings(launch):
    async with launch() as user:
        await user.type("/recipe negroni for 2\n/units oz\n/avoid gin\n")
        await user.press("f2")
        assert (user.recipe.name, user.recipe.servings) == ("Negroni", 2)
        assert "oz  Campari" in user.screen and "You avoid gin, and this has gin" in user.screen


async def test_a_pasted_recipe_keeps_its_lines(launch):
    async with launch() as user:
        await user.type("/check ")
        user.app.post_message(events.Paste("60 ml gin\r\n20 ml lime juice\x1b\r\n20 ml simple syrup\r\n"))
        await user.type("\n")
        assert [line.ml for line in user.recipe.ingredients] == [60, 20, 20]
