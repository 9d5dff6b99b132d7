"""Seeded mutations of real input, and what must hold for each: no crash, no hang, nothing half stored."""

import random
import time
import traceback
from collections import Counter
from dataclasses import dataclass, field

from bot import buttons
from bot.markup import page_lines, to_html
from engine.commands.caller import Caller
from engine.commands.catalog import COMMANDS
from engine.commands.reply import Attachment
from engine.drinks.pantry import load_pantry

HANG_SECONDS = 5  # of processor time
INPUTS_A_PERSON = 300
# Telegram ids, since only someone at the machine may name its files.
FIRST_PERSON = 1000
GROUP = -1

ODDITIES = (
    *"0 1 2 8 10 11 -1 0.0 7,5 1e9 nan inf 1/0 3/4 1-2 ½ ² ٣ ⅞ Ⅷ 100% 0% (47%) #1 #0".split(),  # noqa: SIM905
    *"%,;:=()[]{}/\\+-–&*#@'\"<>.…\n\t\x00\x1b\u200b\u202e\ud800İßﬁ🍸",
    *"no for and or with without to of x top add remove edit delete rename like yes clear almost".split(),  # noqa: SIM905
    *"ml cl oz tsp dash drops parts g cup sprig splash shaken stirred bottled optional".split(),  # noqa: SIM905
    "9" * 20,
    "[/]",
    "<b>",
    "=1+1",
    "' OR 1=1 --",
    "{0}",
    "%s",
)
PLAIN = ("gin and lime, not too strong", "8", "too sweet", "Ardbeg 10 9", "what can I make", "negroni for 4")
RECIPES = (
    "2 oz rum, 3/4 oz lime, 3/4 oz simple syrup, shaken",
    "Night Cap\n45 ml rye (50%)\n1 1/2 cl Campari\n2 ds Angostura\n1 twist orange\nStir with ice.",
    "1-2 oz gin; 1/2 lime; 5 g sugar; 2 sprigs mint; top with tonic",
    "3 parts prosecco, 2 parts Aperol, a splash of soda",
)
FILES = {
    "mine.csv": "Drink,Rating (1-10),Date,Notes\nNegroni,8,2026-03-01,bitter\nArdbeg 10,9.5,2026-03-02,\n",
    "untappd.csv": "beer_name,brewery_name,beer_type,beer_abv,comment,rating_score,created_at,checkin_id\n"
    "Pale One,Some Brewery,IPA - American,6.5,nice,3.75,2025-01-02 18:00:00,17\n",
    "untappd.json": '[{"beer_name": "Dark One", "brewery_name": "Some Brewery", "beer_type": "Stout",'
    ' "beer_abv": 4.2, "rating_score": 4, "created_at": "2025-01-02 18:00:00", "checkin_id": 18}]',
    "vivino.csv": "Winery,Wine name,Vintage,Region,Country,Average rating,Scan date,Your rating,Wine type\n"
    "Some Estate,Reserva,2019,Rioja,Spain,3.9,2024-05-06 12:00:00,4.5,Red Wine\n",
    "cellartracker.tsv": "iWine\tVintage\tWine\tVarietal\tTastingDate\tRating\n"
    "450381\t1001\tSome Brut\tChardonnay\t5/26/2024\t91\n",
}


@dataclass
class Findings:
    tried: Counter = field(default_factory=Counter)
    accepted: Counter = field(default_factory=Counter)
    faults: dict = field(default_factory=dict)  # one input for each distinct fault


class Fuzzer:
    def __init__(self, tipple, seed):
        self.tipple = tipple
        self.chance = random.Random(seed)
        self.words = [*ODDITIES * 6, *(ingredient.name for ingredient in load_pantry())]
        self.commands = [*(usage for command in COMMANDS.values() for usage in command.usage), *PLAIN]
        self.buttons = ["/start"]
        self.files = {name: text.encode() for name, text in FILES.items()}
        self.findings = Findings()

    def run(self, inputs):
        kinds = (self.command, self.recipe, self.button, self.file)
        for number in range(inputs):
            self.who = FIRST_PERSON + number // INPUTS_A_PERSON
            (kind,) = self.chance.choices(kinds, weights=(5, 2, 2, 1))
            self.attempt(kind.__name__, *kind())
        return self.findings

    def command(self):
        return self.mutated(self.chance.choice(self.commands)), None

    def recipe(self):
        return f"/check {self.mutated(self.chance.choice(RECIPES))}", None

    def button(self):
        return self.mutated(self.chance.choice(self.buttons[-200:])), None

    def file(self):
        name = self.chance.choice(list(self.files))
        content = self.mutated(self.files[name].decode()).encode(errors="surrogatepass")
        return "/import", Attachment(name, content)

    def mutated(self, text):
        chance = self.chance
        for _ in range(chance.choice((0, 1, 1, 1, 2, 2, 3, 6))):
            start = chance.choice((len(text), chance.randint(0, len(text)), chance.randint(0, len(text))))
            end = start + chance.choice((0, 0, 1, 3, 10))
            word = chance.choice(self.words)
            other = chance.choice(self.commands).partition(" ")[2]
            new = chance.choice(("", word, f" {word} ", f" {word}", f", {other}", text[start:end].upper()))
            text = text[:start] + new * chance.choices((1, 2, 400), weights=(90, 9, 1))[0] + text[end:]
        return text

    def attempt(self, kind, text, upload):
        caller = Caller(who=self.who, group=GROUP if self.chance.random() < 0.1 else None)
        before, start = self.tipple.revision(caller), time.process_time()
        self.findings.tried[kind] += 1
        try:
            asked = buttons.unpack(text) if kind == "button" else buttons.Button(text)
            if asked is None:
                return
            reply = self.tipple.answer(asked.command, caller, upload)
            self.draw(reply)
            assert reply.ok or self.tipple.revision(caller) == before, "a refusal stored something"
            assert time.process_time() - start < HANG_SECONDS, "it hung"
            self.findings.accepted[kind] += reply.ok
        except Exception as fault:
            place = traceback.extract_tb(fault.__traceback__)[-1]
            self.findings.faults.setdefault(
                f"{type(fault).__name__} in {place.name}, line {place.lineno}: {place.line}", (text, upload)
            )

    def draw(self, reply):
        """As the front ends do. What the reply offers becomes later input."""
        assert reply.text
        assert "\x1b" not in reply.text
        reply.to_json().encode()
        to_html(page_lines(reply, 0))
        keyboard, _ = buttons.lay_out(reply, buttons.Button("/history"))
        self.buttons += [data for row in keyboard for _, data in row][-4:]
        if reply.attachment and len(reply.attachment.content) < 20_000:
            self.files[f"own{reply.attachment.filename[-4:]}"] = reply.attachment.content
