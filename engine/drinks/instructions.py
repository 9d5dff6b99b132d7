"""What a recipe's instructions say: the method, the glass, and what goes on top."""

import re

from engine.drinks.recipe import Method

# The first that is found decides, so that a drink that is shaken and later stirred counts as shaken.
_METHODS = {
    Method.BLENDED: r"\bblend(?:er|ed)?\b(?! scotch| whisk)|\bblitz",
    Method.SHAKEN: r"\bshak(?:e|en|ing)\b",
    Method.HOT: r"\b(?:(?:pre-?)?heat(?:ed)?|warmed|simmer\w*|saucepan|microwave|toddy|(?:^|served? )hot)\b",
    Method.STIRRED: r"\b(?:stirred|thrown|mixing glass)\b|\b(?:stir|throw|roll)\b.*\bstrain|^stir(?! in)",
    Method.POURED: r"\b(?:layer(?:ed)?|pousse|flute|shot glass|neat|(?:no|without) ice)\b|^poured$",
    Method.BUILT: r"\b(?:buil[dt]|swizzled?|churn|rocks|ice|highball)\b",
}
_RULED_OUT = r"\b(?:not|never|don.?t) (?:shak|stir|blend)\w*"
_GLASSES = (
    r"nick (?:and|&) nora|coupe|highball|collins|flute|hurricane|(?:tiki |copper )?mug|julep cup|tumbler"
    r"|(?:martini|cocktail|rocks|old.fashioned|wine|shot) glass"
)
_OPENERS = (
    r"(?:dry |whip )?shak(?:e|en|ing)|stir(?:red)?|buil[dt]|blend|blended(?! scotch| whisk| rum| malt)"
    r"|(?:fine.|double.)?strain|pour(?:ed)?|add|combine|mix|muddle|served?|put|place|chill|express|enjoy"
    r"|swizzled?|layer(?:ed)?|heat|simmer|thrown?|roll|rim|discard|rinse (?:an?|the)"
    r"|gently|finally|not (?:stirred|shaken)"
    r"|in an?|into|over(?!.proof)|on the rocks|with (?:\w+ )?ice|fill (?:an?|your|the|\w+ glass)"
    r"|(?:up|straight up|neat|hot|no ice|strained)$"
)


def method_in(text: str) -> Method | None:
    lowered = re.sub(_RULED_OUT, "", " ".join(text.lower().split()))
    method = next((method for method, pattern in _METHODS.items() if re.search(pattern, lowered)), None)
    # Mulling ends in a mug, but a syrup that is simmered first ends over ice.
    return Method.BUILT if method is Method.HOT and re.search(r"\bice\b", lowered) else method


def glass_in(text: str) -> str:
    """The last glass that is named, since the first may be for mixing."""
    return ["", *re.findall(rf"\b(?:{_GLASSES})\b", text.lower())][-1]


def is_instruction(text: str) -> bool:
    return bool(re.match(rf"(?i)(?:and |then )?(?:{_OPENERS})\b", text))


def toppings_in(text: str) -> list[str]:
    """What follows "top with", which some recipes mention nowhere else."""
    verb = r"\b(?:top(?:ped)?|fill|finish)(?: it| up| off| the glass| glass)* with"
    return re.findall(rf"(?i){verb} ((?:[^.,;]|[.,]\d)+?)(?= and | then |[.,;](?!\d)|$)", text)


def garnish_in(text: str) -> str:
    found = re.search(r"(?i)\bgarnish(?:ed)?(?: it)? with (?:an? )?([^.;]+)", text)
    return re.sub(r"(?i),? and (?:serve|enjoy).*", "", found[1]).strip() if found else ""
