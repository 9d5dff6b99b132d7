"""`/taste`: what has been learned about a person, how sure it is, and how well it predicts them."""

from engine.commands.advise.rows import KIND_WORDS
from engine.commands.reply import Action, Bar, Chart, Item, Line, Reply, Style
from engine.commands.session import Session
from engine.taste.portrait import RECENT, Leaning, Record, leanings, record_of
from engine.taste.quiz import QUESTIONS
from engine.taste.reasons import PLURALS
from engine.text import counted, fold, listed

# The least certainty and ratings for each word. One drink cannot show which of its traits was to blame.
_SURENESS = ((0.975, 3, "sure"), (0.9, 2, "fairly sure"), (0.0, 0, "a hunch"))


def taste(session: Session, words: str) -> Reply:
    palate = session.palate
    quiz = Action("Take the quiz", "/quiz")
    only = next((KIND_WORDS[word] for word in fold(words).split() if word in KIND_WORDS), None)
    counts = {kind: count for kind, count in palate.counts.items() if only in (None, kind)}
    if not counts:
        about = f" in {PLURALS[only]}" if only else ""
        advice = f"I know nothing of your taste{about} yet. Take the /quiz, or rate a drink: /rate negroni 8."
        return Reply([Line(advice)], items=[], actions=[quiz])
    recent = [rating for rating in session.me.newest_ratings(RECENT) if rating.drink.kind in counts]
    found = leanings(palate, recent)
    kinds = [
        counted(count, kind if kind in PLURALS else "other drink", PLURALS.get(kind, ""))
        for kind, count in sorted(counts.items(), key=lambda entry: -entry[1])
    ]
    lines = [Line("Your taste", Style.TITLE), Line(f"Learned from {listed(kinds)}.")]
    if not found:
        lines.append(
            Line(
                "No like or dislike stands out yet. Rate some drinks that you love, and some that you don't."
            )
        )
    footer = [
        Line("Points are how much more, or less, you like such drinks than most people do.", Style.NOTE)
    ]
    return Reply(
        lines,
        items=[_item(leaning) for leaning in found],
        footer=[*footer * bool(found), Line(_track_record(record_of(palate, recent)))],
        charts=[_chart(found)] if found else [],
        actions=[Action("What to try", "/suggest"), *[quiz] * (palate.count < QUESTIONS)],
    )


def _item(leaning: Leaning) -> Item:
    sureness = next(
        word for least, fewest, word in _SURENESS if leaning.certainty >= least and leaning.ratings >= fewest
    )
    return Item(
        leaning.subject,
        f"{leaning.points:+.1f}  {leaning.subject} ({sureness}, from {counted(leaning.ratings, 'rating')})",
        section="You like" if leaning.points > 0 else "You like less",
        kind=leaning.kind.value,
        score=round(leaning.points, 1),
        low=round(leaning.low, 1),
        high=round(leaning.high, 1),
        note=sureness,
    )


def _chart(found: list[Leaning]) -> Chart:
    ranked = sorted(found, key=lambda leaning: -leaning.points)
    reach = max(1.0, round(max(abs(leaning.points) for leaning in found) + 0.5))
    bars = [Bar(leaning.subject, round(leaning.points, 1)) for leaning in ranked]
    return Chart("Likes and dislikes, in points", bars, -reach, reach, "{:+.1f}")


def _track_record(record: Record | None) -> str:
    if record is None:
        return "After a few more ratings I can tell you how well I predict you."
    return (
        f"Predicting each of your last {record.count} ratings from the others, "
        f"I am {record.miss:.1f} points off on average (guessing your average: {record.plain_miss:.1f}), "
        f"and {record.in_range} fall within my range."
    )
