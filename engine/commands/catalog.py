"""Every command, defined once. Help, menus and completion in all three front ends come from here."""

from msgspec import Struct


class Command(Struct, frozen=True):
    name: str
    handler: str  # "module.function" in this package, imported on first use so that start-up stays quick
    summary: str
    examples: tuple[str, ...] = ("",)  # what may follow the name
    private: bool = False  # shows personal things, so it is refused in a group
    takes_file: bool = False  # its words are quoted as in a shell, since a path may hold spaces

    @property
    def usage(self) -> list[str]:
        return [f"/{self.name} {example}".strip() for example in self.examples]


SECTIONS = {
    "Mix": (
        Command(
            "make",
            "mix.making.make",
            "Invent a drink",
            ("gin lime 12%", "rum long no egg for 6", "bitter stirred 20-24%", "0%", ""),
        ),
        Command("another", "mix.making.another", "A really different answer to the last request"),
        Command("tweak", "mix.making.tweak", "Adjust the last drink", ("less sweet", "stronger", "for 4")),
        Command(
            "recipe",
            "mix.recipes.recipe",
            "A classic or a saved recipe, at any scale",
            ("negroni", "negroni for 8 bottled", "mezcal"),
        ),
        Command(
            "check",
            "mix.checking.check",
            "Strength and balance of your own recipe",
            ("2 oz rum, 3/4 oz lime, 3/4 oz simple syrup, shaken",),
        ),
        Command("save", "mix.saved.save", "Keep the last recipe", ("House Daiquiri", "")),
        Command(
            "saved",
            "mix.saved.saved",
            "List, rename or delete saved recipes",
            ("", "rename House Daiquiri to Number One", "delete Number One"),
            private=True,
        ),
        Command("round", "mix.rounds.round_of_drinks", "In a group chat, one drink for everyone who joins"),
    ),
    "Rate and discover": (
        Command(
            "rate", "rate.ratings.rate", "Rate a drink from 1 to 10", ("8", "6 too sweet", "Ardbeg 10 9")
        ),
        Command(
            "history",
            "rate.history.history",
            "List, search, edit or delete your ratings",
            ("", "ardbeg", "edit 1 7.5", "delete 1"),
            private=True,
        ),
        Command("undo", "rate.history.undo", "Take the last change back"),
        Command(
            "suggest",
            "advise.suggest.suggest",
            "What to try next, and why",
            ("", "wine", "like negroni", "smoky", "italian red", "low alcohol"),
            private=True,
        ),
        Command(
            "pick",
            "advise.pick.pick",
            "Rank what a menu offers",
            ("saison; imperial stout; Chablis",),
            private=True,
        ),
        Command(
            "quiz",
            "advise.quiz.quiz",
            "Ten quick questions to learn your taste",
            ("", "wine", "7", "never"),
            private=True,
        ),
        Command("taste", "advise.taste.taste", "What has been learned about you", private=True),
    ),
    "Identify": (
        Command("wine", "identify.sommelier.wine", "Name the grape", ("grassy, gooseberry, very zesty",)),
        Command(
            "beer",
            "identify.sommelier.beer",
            "Name the beer style",
            ("banana and clove, cloudy", "hoppy=9 bitter=8 abv=6.5"),
        ),
        Command(
            "whisky",
            "identify.sommelier.whisky",
            "Place a whisky",
            ("peat smoke and seaweed", "smoky=8 sweet=3"),
        ),
        Command(
            "quality",
            "identify.quality.quality",
            "A wine's quality from lab figures",
            ("red alcohol=12.5 ph=3.3",),
        ),
    ),
    "Home bar": (
        Command(
            "shelf",
            "bar.shelves.shelf",
            "What you have at home",
            ("", "add gin, limes, sugar", "remove gin", "browse rum", "clear"),
        ),
        Command("canmake", "bar.canmake.canmake", "What your shelf makes", ("", "gin", "almost")),
        Command("buy", "bar.buying.buy", "The best bottles to buy next", ("3", "for negroni, paloma")),
        Command(
            "swap",
            "bar.swaps.swap",
            "Allow one bottle in place of another",
            ("dry curaçao for Cointreau", "", "remove dry curaçao"),
        ),
        Command(
            "ingredient",
            "bar.ingredients.ingredient",
            "Look an ingredient up, or add your own",
            ("Campari", "add Nana's cordial: elderflower cordial 8% sugar=45", "remove Nana's cordial"),
        ),
    ),
    "Settings and data": (
        Command(
            "avoid",
            "profile.avoiding.avoid",
            "Never be offered something",
            ("nuts", "alcohol", ""),
            private=True,
        ),
        Command(
            "allow", "profile.avoiding.allow", "Stop avoiding something", ("nuts", "alcohol"), private=True
        ),
        Command(
            "units", "profile.units.units", "Measures, and the size of a standard drink", ("oz", "ml 10g", "")
        ),
        Command("link", "profile.account.link", "Join your Telegram and terminal profiles", private=True),
        Command(
            "import",
            "profile.importing.import_file",
            "Bring in ratings from another app",
            ("checkins.csv",),
            private=True,
            takes_file=True,
        ),
        Command(
            "export",
            "profile.exporting.export",
            "Take all your data",
            ("", "csv"),
            private=True,
            takes_file=True,
        ),
        Command("forget", "profile.account.forget", "Erase everything about you", private=True),
        Command("start", "talk.guide.start", "A first drink in two taps"),
        Command(
            "help",
            "talk.guide.help_with",
            "The commands, examples of one, or a bar word",
            ("", "make", "muddle"),
        ),
    ),
}

COMMANDS = {command.name: command for section in SECTIONS.values() for command in section}
