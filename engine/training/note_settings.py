"""What differs between the wine, beer and whisky note models."""

from msgspec import Struct

from engine.drinks.drink import Kind


class Settings(Struct, frozen=True, kw_only=True):
    kind: Kind
    words: int
    pairs: int
    members: int
    width: int  # of each member's part of a term's vector
    hidden: int
    epochs: int
    batch: int = 256
    vector_rate: float = 0.02
    layer_rate: float = 0.002
    term_dropout: float = 0.5
    hidden_dropout: float = 0.2
    fragments: float = 0.3  # the share of notes cut down, in each epoch, to what a person would type
    naive_bayes: bool = False  # the linear model, which is otherwise a logistic regression
    linear_share: float = 0.3  # the linear model's part in the log odds
    lift: float = 0.3  # how much of the log class share is taken off
    caution: float = 0  # how much of it is put back, divided by the note's length
    trials: int = 1  # how many validation parts the odds are calibrated on
