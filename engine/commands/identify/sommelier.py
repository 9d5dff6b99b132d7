"""`/wine`, `/beer` and `/whisky`: what is in the glass, from a description or from flavour scores."""

from engine.classify.stated import cues
from engine.commands.catalog import COMMANDS
from engine.commands.identify.tasting import Tasting
from engine.commands.identify.telltales import telltales
from engine.commands.reply import Action, Bar, Candidate, Chart, Line, Reply, Style, score_actions
from engine.commands.session import Session
from engine.drinks.drink import Kind
from engine.errors import Refusal
from engine.text import listed

_IN_TITLE = 3
_MOST_CORRECTIONS = 4
# Below these odds for its best guess, an answer asks a question. Whisky has only six answers.
_SURE = {Kind.WINE: 0.4, Kind.BEER: 0.4, Kind.WHISKY: 0.6}
_LEAST_ODDS = 0.15  # Below these, the best guess gets no shopping advice and cannot be rated.


def wine(session: Session, words: str) -> Reply:
    return _identify(session, Kind.WINE, words)


def beer(session: Session, words: str) -> Reply:
    return _identify(session, Kind.BEER, words)


def whisky(session: Session, words: str) -> Reply:
    return _identify(session, Kind.WHISKY, words)


def percent(probability: float) -> str:
    """Never rounded to certainty."""
    return "<1%" if probability < 0.01 else ">99%" if probability > 0.99 else f"{probability:.0%}"


def odds_chart(candidates: list[Candidate]) -> Chart:
    return Chart("Odds", [Bar(each.label, each.probability) for each in candidates], 0, 1, "{:.0%}")


def _identify(session: Session, kind: Kind, words: str) -> Reply:
    tasting = Tasting(kind, words)
    if not tasting.scores and not tasting.note.describes_a_drink:
        raise _no_description(tasting)
    candidates, evidence = tasting.candidates, tasting.evidence()
    ranking = " · ".join(f"{each.label} {percent(each.probability)}" for each in candidates[:_IN_TITLE])
    lines = [Line(ranking, Style.TITLE)]
    if evidence:
        lines.append(Line(f"Because of: {', '.join(evidence)}."))
    is_guess = candidates[0].probability < _LEAST_ODDS
    lines += [] if is_guess else _about(tasting)
    follow_ups: list[Action] = []
    if candidates[0].probability < _SURE[kind]:
        question, follow_ups = _question(tasting)
        lines += [Line(), Line(f"That could be many things. {question}".strip())]
    if other := _other_kind(tasting):
        lines.append(Line(f"This sounds more like a {other} than a {kind}.", Style.WARNING))
        follow_ups.insert(0, Action(f"Ask about a {other}", f"/{other} {words}"))
    lines += [Line(warning, Style.WARNING) for warning in (*tasting.conflicts(), *telltales(kind, words))]
    lines += [Line(note, Style.NOTE) for note in tasting.corrections()[:_MOST_CORRECTIONS]]
    drink = tasting.drink()
    serving = None if is_guess else session.serve(drink)
    if serving is not None:
        lines.append(Line(f"A score from 1 to 10 rates it as {drink.name}.", Style.NOTE))
    return Reply(
        lines,
        actions=[*score_actions(serving), *follow_ups],
        serving=serving,
        candidates=candidates,
        evidence=evidence,
        charts=[odds_chart(candidates), *_profile_charts(tasting)],
    )


def _no_description(tasting: Tasting) -> Refusal:
    examples = COMMANDS[tasting.kind].usage
    problem = f"I can't find a {tasting.kind} in that. " if tasting.words else ""
    advice = f"Say how it looks, smells and tastes, in English: {listed(examples, 'or')}"
    if other := _other_kind(tasting):
        return Refusal(problem + advice, {f"Ask about a {other}": f"/{other} {tasting.words}"})
    return Refusal(problem + advice, {"Try an example": examples[0]})


def _about(tasting: Tasting) -> list[Line]:
    entry, facts = tasting.entry, {}
    if tasting.finer_name:
        facts["Most like"] = tasting.finer_name
    if tasting.kind == Kind.WHISKY:
        family, distilleries = tasting.whisky_kin()
        facts |= {"Flavour family": family, "Nearest distilleries": ", ".join(distilleries)}
    if entry:
        facts |= {"Look for": entry.shop, "Goes with": entry.food}
    return [Line(f"{heading}: {fact.rstrip('.')}.") for heading, fact in facts.items() if fact]


def _question(tasting: Tasting) -> tuple[str, list[Action]]:
    command = f"/{tasting.kind} {tasting.words}"
    if flavour := tasting.missing_flavour():
        levels = {"Hardly": 1, "Somewhat": 5, "Very": 9}
        actions = [Action(label, f"{command} {flavour}={score}") for label, score in levels.items()]
        return f"What would you give it for {flavour}, from 0 to 10?", actions
    if question := tasting.question():
        return question.text, [Action(each.capitalize(), f"{command}, {each}") for each in question.answers]
    return "", []


def _other_kind(tasting: Tasting) -> Kind | None:
    """The kind of drink that a note speaks of, if it never speaks of the kind that was asked about."""
    words = set(tasting.note.typed)
    if tasting.note.statements or words & cues()[tasting.kind] or words & cues()["cask"]:
        return None
    return next((kind for kind in _SURE if words & cues()[kind]), None)


def _profile_charts(tasting: Tasting) -> list[Chart]:
    usual = tasting.usual_profile()
    bars = [Bar(name, score, usual[name]) for name, score in tasting.scores.items() if name in usual]
    return [Chart("Your scores", bars, 0, 10, reference_label=tasting.label)] if bars else []
