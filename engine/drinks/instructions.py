"""What a recipe's instructions say: the method, the glass, and what goes on top."""

import re

from engine.drinks.recipe import Method

# The first that is found decides, so that a drink that is shaken and later stirred counts as shaken.
_METHODS = (
    (Method.BLENDED, r"\bblend(?:er|ed)?\b(?! (?:scotch|whisk))|\bblitz|\bfrozen$"),
    (Method.SHAKEN, r"(?<!not )(?<!n't )(?<!never )\bshak(?:e|en|ing)\b|\bwhip[ -]shake"),
    (
        Method.HOT,
        r"\b(?:(?:pre-?)?(?:heat|warm)(?:ed)?|simmer\w*|saucepan|microwave|toddy|boiling)\b|(?:^|serve )hot\b(?! sauce)",
    ),
    (
        Method.STIRRED,
        r"\bstirred\b|\b(?:stir|throw|thrown|roll|rolled)\b.*\bstrain|\bmixing glass|^\W*stir\W*(?:with ice|well|down|$)",
    ),
    (Method.POURED, r"\blayer|\bpousse|\bflute\b|\bshot glass|\bneat\b|\b(?:no|without) ice|^poured$"),
    (Method.BUILT, r"\bbuil[dt]\b|\bswizzle|\bchurn|\brocks\b|\bice\b|\bhighball\b"),
)
_GLASSES = (
    r"nick (?:and|&) nora|coupe|martini glass|cocktail glass|highball|collins|(?:rocks|old.fashioned) glass"
    r"|flute|wine glass|hurricane|tiki mug|copper mug|mug|julep cup|shot glass|tumbler"
)
_VERBS = (
    "shak(?:e|en|ing)|stir(?:red)?|buil[dt]|blend|blended(?! (?:scotch|whisk|rum))|(?:fine |double |fine-|double-)?strain(?:ed)?(?! \\w+ juice)"
    "|dry shake|pour(?:ed)?|add|combine|mix|muddle|serve[d]?|put|place|chill|express|enjoy|swizzled?|layer(?:ed)?|heat|simmer"
    "|throw|thrown|roll|rim|discard|in a|into|over|on the rocks|with(?= (?:\\w+ )?ice)|then|finally|up$|neat$|hot$|not stirred|not shaken"
    "|fill (?:a|an|your|the shaker)|straight up$|no ice$"
)


def method_in(text: str) -> Method | None:
    lowered = " ".join(text.lower().split()).replace("not stirred", "")
    return next((method for method, pattern in _METHODS if re.search(pattern, lowered)), None)


def glass_in(text: str) -> str:
    """The last glass that is named, since the first may be for mixing."""
    return ["", *re.findall(rf"\b(?:{_GLASSES})\b", text.lower())][-1]


def is_instruction(text: str) -> bool:
    return bool(re.match(rf"(?i)(?:and )?(?:{_VERBS})\b", text))


def toppings_in(text: str) -> list[str]:
    """What follows "top with", which some recipes mention nowhere else."""
    pattern = r"(?i)\b(?:top(?:ped)?|fill)(?: it| up| off| the glass| glass)* with ((?:[^.,;]|[.,]\d)+?)(?= and | then |[.,;](?!\d)|$)"
    return re.findall(pattern, text)


def garnish_in(text: str) -> str:
    found = re.search(
        r"(?i)\bgarnish(?:ed)?(?: it)? with (?:an? )?([^.;]+?)(?: and (?:serve|enjoy).*)?(?:[.;]|$)", text
    )
    return found[1].strip() if found else ""
