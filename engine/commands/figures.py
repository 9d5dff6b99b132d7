"""The figures that `/beer`, `/whisky` and `/quality` take, for a front end that offers them as a form."""

from engine.classify.fields import Field, fields


def figures_of(command: str) -> list[Field]:
    """Each has a `name`, a `unit`, limits `low` and `high`, and `is_flavour`. `/wine` has none."""
    return list(fields(command).values())
