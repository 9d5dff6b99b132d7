"""An import against reading the same file with pandas and inserting it with `to_sql`.

Both write to a new SQLite file. Unless its name says otherwise, each row of a file is another drink,
so that no cache flatters us.
"""

import csv
import gc
import random
import shutil
import sys
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from sqlalchemy import create_engine

from benchmarks.timing import report, side_by_side
from engine.commands.caller import Caller
from engine.commands.tipple import Tipple
from engine.drinks.catalogue import entries
from engine.drinks.drink import Kind
from engine.drinks.entry import Category
from tests.transfer import files

Row = dict[str, object]


def word(rng: random.Random) -> str:
    return "".join(rng.choice("bcdfglmnprstv") + rng.choice("aeiou") for _ in range(3)).title()


def when(number: int) -> datetime:
    return datetime(2012, 1, 1) + timedelta(minutes=67 * number)


def untappd(number: int, rng: random.Random) -> Row:
    style = rng.choice(entries(Kind.BEER)).drink.style
    return files.check_in(
        number,
        beer_name=f"{word(rng)} {style}",
        brewery_name=f"{word(random.Random(rng.randrange(1500)))} Brewing",
        beer_type=style,
        beer_abv=rng.randrange(35, 110) / 10,
        rating_score=rng.randrange(4, 21) / 4,
        global_rating_score=rng.randrange(280, 450) / 100,
        created_at=when(number),
    )


def wine(rng: random.Random) -> tuple[str, str, str, str]:
    """A maker, a name, a place and a grape."""
    place = rng.choice([entry for entry in entries(Kind.WINE) if entry.category == Category.PLACE])
    maker = f"Domaine {word(random.Random(rng.randrange(1500)))}"
    return maker, f"{word(rng)} {place.name}", place.name, place.drink.style


def vivino(number: int, rng: random.Random) -> Row:
    maker, name, place, grape = wine(rng)
    return files.scan(maker, name, rng.randrange(20, 51) / 10, when(number), place, grape)


def cellartracker(number: int, rng: random.Random) -> Row:
    maker, name, place, grape = wine(rng)
    day = when(number)
    return files.tasting_note(
        number,
        Wine=f"{maker} {name}",
        Producer=maker,
        Appellation=place,
        Varietal=grape,
        Rating=rng.randrange(80, 99),
        TastingDate=f"{day.month}/{day.day}/{day.year}",
    )


def own_sheet(number: int, rng: random.Random) -> Row:
    name = rng.choice(entries(rng.choice([Kind.WINE, Kind.BEER, Kind.WHISKY]))).name
    return {"drink": f"{word(rng)} {name}", "rating": rng.randrange(2, 21) / 2, "date": when(number).date()}


def own_sheet_of_500_drinks(number: int, rng: random.Random) -> Row:
    return own_sheet(number, random.Random(rng.randrange(500)))


def write(path: Path, make_row: Callable[[int, random.Random], Row], count: int) -> Path:
    rng = random.Random(0)
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(make_row(0, rng)))
        writer.writeheader()
        writer.writerows(make_row(number, rng) for number in range(1, count + 1))
    return path


def with_tipple(path: Path, count: int) -> None:
    engine = Tipple(f"sqlite:///{shutil.copy(path.with_name('empty.db'), path.with_name('ours.db'))}")
    reply = engine.answer(f"/import '{path}'", Caller())
    engine.close()
    assert reply.added == count, reply.text


def with_pandas(path: Path) -> None:
    path.with_name("theirs.db").unlink(missing_ok=True)
    engine = create_engine(f"sqlite:///{path.with_name('theirs.db')}")
    pd.read_csv(path).to_sql("ratings", engine, index=False)
    engine.dispose()


def main() -> None:
    gc.set_threshold(200_000)  # as the `tipple` command does
    met = []
    with TemporaryDirectory() as name:
        folder = Path(name)
        Tipple(f"sqlite:///{folder / 'empty.db'}").database.close()
        for make_row in (untappd, vivino, cellartracker, own_sheet_of_500_drinks, own_sheet):
            path = write(folder / f"{make_row.__name__}.csv", make_row, 10_000)
            times = side_by_side(partial(with_tipple, path, 10_000), partial(with_pandas, path), rounds=5)
            met.append(report(f"10,000 rows, {make_row.__name__}", *times, at_most=5))
        large = partial(with_tipple, write(folder / "large.csv", untappd, 100_000), 100_000)
        times = side_by_side(large, partial(with_tipple, folder / "untappd.csv", 10_000), rounds=3)
        met.append(report("100,000 rows against 10,000", *times, at_most=11))
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
