async def test_the_recipe_follows_the_controls_and_the_drink_on_show_is_the_one_rated(launch, ask, ratings):
    async with launch() as user:
        await user.click("Search ingredients")
        await user.type("bourbon\nlemon juice\n")
        assert {"bourbon", "lemon juice"} <= {line.name for line in user.recipe.ingredients}
        await user.press("tab", "tab")
        await user.type("11")  # on the strength slider, where digits must not rate
        assert abs(user.recipe.abv - 11) < 1
        assert not ask("/another").ok  # nothing has been served, let alone stored

        shown = user.recipe
        ask("/recipe negroni")  # from elsewhere, so that the last drink is a different one
        await user.press("escape", "escape", "9")
        assert ratings() == [(shown.name, 9)]
        assert user.recipe.ingredients == shown.ingredients


async def test_one_key_each_to_scale_tweak_and_get_another(launch):
    async with launch() as user:
        await user.type("/make rum lime\n")
        first = user.recipe
        await user.press("escape", "plus")
        assert user.recipe.servings == 2
        await user.press("minus", "minus", "t", "right", "enter")
        assert user.recipe.servings == 1 and user.recipe.sugar > first.sugar
        sweeter = user.recipe
        await user.press("a")
        assert {line.name for line in user.recipe.ingredients} != {line.name for line in sweeter.ingredients}


async def test_mixing_by_mouse(launch, ratings):
    async with launch((130, 42)) as user:
        await user.click("· tequila")
        await user.click("  long", right=2)
        await user.click("  any", right=-15)
        wanted = user.app.shell.page.query_one("Slider").value
        assert user.app.shell.page.shown.command == f"/make tequila, long, {wanted:g}%"
        await user.click(" 7  8", right=1)
        assert ratings() == [(user.recipe.name, 7)]
        assert "Classics with tequila" in user.screen


async def test_identify_from_words_scores_and_lab_figures(launch, ask):
    def leader(command):
        best = ask(command, preview=True).candidates[0]
        return any(best.label in line and "█" in line for line in user.lines)

    async with launch() as user:
        await user.press("f3")
        await user.type("tar and roses")
        assert leader("/wine tar and roses")
        marked = [part.text for part in user.app.focused.render_line(0) if part.style.underline]
        assert "roses" in marked and "and" not in marked

        await user.click("Beer")
        await user.click("hoppy")
        await user.type("9")
        assert leader("/beer hoppy=9") and "◆" in user.screen

        await user.click("Wine lab")
        await user.click("alcohol  ", right=18)
        await user.type("13,5")
        assert leader("/quality red alcohol=13.5")
        await user.type("x")
        assert "█" not in user.screen


async def test_ticking_the_shelf_shows_what_it_makes(launch, ask):
    async with launch() as user:
        await user.click("Bar")
        assert "Tick what you have" in user.screen
        await user.type("gin\ncampari\nsweet vermouth\n")
        assert {item.name for item in ask("/shelf").items} == {"gin", "Campari", "sweet vermouth"}
        assert "Negroni" in user.screen
        await user.click("✓ Campari")
        assert len(ask("/shelf").items) == 2
        await user.click("Gin and It")
        assert (user.app.shell.current, user.recipe.name) == ("mix", "Gin and It")


async def test_the_book_is_searched_by_half_a_name_or_by_what_is_in_it(launch, ratings):
    async with launch() as user:
        await user.press("f5")
        await user.type("boulev")
        assert user.recipe.name == "Boulevardier"
        await user.press("ctrl+u")
        await user.type("mezcal")
        await user.press("down", "enter", "0")
        assert "mezcal" in [line.name for line in user.recipe.ingredients]
        assert ratings() == [(user.recipe.name, 10)]


async def test_the_quiz_fills_the_taste_screen(launch, ask, ratings):
    async with launch() as user:
        await user.press("f6")
        assert "I know nothing of your taste" in user.screen
        await user.press("9", "n", "escape")
        await user.type("2\n")
        assert [score for _, score in ratings()] == [2, 9]
        assert "3 of 10" in user.screen and "Learned from" in user.screen
        await user.click(" Beer ")
        assert ask("/suggest beer").items[0].name[:12] in user.screen


async def test_history_search_edit_delete_and_undo(launch, ask, ratings):
    for words in ("negroni 9", "daiquiri 6 sharp", "mojito 5"):
        ask(f"/rate {words}")
    async with launch() as user:
        await user.press("f7", "f")
        await user.type("sharp\n")
        assert "Negroni" not in user.screen
        await user.press("7", "e")
        await user.type(" but good\n")
        assert ask("/history daiquiri").items[0].note == "sharp but good"
        await user.press("escape", "d")
        assert ratings() == [("Mojito", 5), ("Negroni", 9)]
        await user.press("u")
        assert ("Daiquiri", 7) in ratings() and "Daiquiri" in user.lines[3]


async def test_help_palette_and_a_theme_that_is_remembered(launch):
    async with launch() as user:
        await user.press("f1", "end")
        await user.until("/forget")
        await user.press("escape", "ctrl+p")
        await user.type("go to hist")
        await user.until("Go to History")
        await user.press("enter")
        await user.until("No ratings yet")
        await user.press("ctrl+t")
    async with launch() as user:
        assert not user.app.current_theme.dark
