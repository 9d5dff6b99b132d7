"""`/quality`: the grade that a wine's lab figures suggest."""

from engine.classify.fields import fields
from engine.classify.quality import COLOURS, RANGE_ODDS, Assessment, colour_in, load_quality_model
from engine.classify.scores import parse_scores
from engine.commands.catalog import COMMANDS
from engine.commands.identify.sommelier import odds_chart, percent
from engine.commands.reply import Bar, Candidate, Chart, Line, Reply, Style, score_actions
from engine.commands.session import Session
from engine.drinks.wines import describe_wine
from engine.errors import Refusal
from engine.text import listed

_CANDIDATES, _IN_TITLE = 5, 3
_MOST_EFFECTS = 4
_FEW_FIGURES = 4
_MOST_TELLING = ("alcohol", "volatile acidity", "sulphates", "free SO2")


def quality(session: Session, words: str) -> Reply:
    reading = parse_scores(words, "quality")
    figures = reading.scores
    if not figures:
        raise Refusal(
            f"Give the wine's colour and any of its lab figures: {COMMANDS['quality'].usage[0]}. "
            f"I can use {listed(list(fields('quality')))}."
        )
    colour = colour_in(reading.rest)
    if colour is None:
        raise Refusal(
            "Is it red or white? I can grade only those two.",
            {each.capitalize(): f"/quality {each} {_spelled(figures)}" for each in COLOURS},
        )
    found = load_quality_model().assess(colour, figures)
    candidates = [Candidate(str(grade), round(odds, 4)) for grade, odds in found.candidates[:_CANDIDATES]]
    evidence = [fields("quality")[effect.name].show(effect.value) for effect in found.effects[:_MOST_EFFECTS]]
    lines = [*_verdict(found, candidates, evidence), *(Line(each, Style.WARNING) for each in found.warnings)]
    if len(figures) < _FEW_FIGURES:
        wanted = [name for name in _MOST_TELLING if name not in figures][:2]
        lines.append(Line(f"More figures would narrow it, such as {listed(wanted)}.", Style.NOTE))
    lines += [Line(note, Style.NOTE) for note in reading.corrections]
    serving = session.serve(describe_wine(f"{colour.capitalize()} wine", abv=figures.get("alcohol")))
    reach = max([1, *(abs(effect.points) for effect in found.effects)])
    bars = [Bar(effect.name, round(effect.points, 2)) for effect in found.effects]
    return Reply(
        lines,
        actions=score_actions(serving),
        serving=serving,
        candidates=candidates,
        evidence=evidence,
        charts=[
            odds_chart(candidates),
            *([Chart("What moved it", bars, -reach, reach, "{:+.2f}")] if bars else []),
        ],
    )


def _spelled(figures: dict[str, float]) -> str:
    return ", ".join(f"{name}={value:g}" for name, value in figures.items())


def _verdict(found: Assessment, candidates: list[Candidate], evidence: list[str]) -> list[Line]:
    span = f"{found.low} to {found.high}" if found.low < found.high else str(found.low)
    lines = [
        Line(f"Quality about {found.expected:.1f} out of 10, likely {span}", Style.TITLE),
        Line(
            " · ".join(f"Grade {each.label}: {percent(each.probability)}" for each in candidates[:_IN_TITLE])
        ),
    ]
    moves = [
        f"{figure} ({effect.points:+.2f})" for figure, effect in zip(evidence, found.effects, strict=False)
    ]
    lines.append(
        Line(f"What moved it: {', '.join(moves)}." if moves else "These figures are all quite usual.")
    )
    scale = f"Tasting panels give most wines 5 or 6. The range holds at least {RANGE_ODDS:.0%} of the odds."
    return [*lines, Line(scale, Style.NOTE)]
