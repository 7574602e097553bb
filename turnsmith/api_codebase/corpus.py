"""Invented names that several domains draw on."""

from random import Random

_STARTS = "Hal Cor Ver Nov Bry Tal Mor Zen Kel Ard Lum Pel Ost Quin Dal Fen Gar Jor Ril Sav Tor Ulm Wex Yar Bel Cal Dru Elm Ash Bram Cind Dov Esk Fal Gren Hurl Ish Kor Lark Mav Ner Oak Pryn Rook Sel Tev Vald Wyn".split()  # noqa: SIM905
_ENDS = "vex vane dian tris mont wick lora dell quist bury nova stead mere ford ion ara trix land sen gate brook cott dyne field holm kin ley nix orra ridge sta via".split()  # noqa: SIM905
_WORDS = [
    "maple",
    "otter",
    "cobalt",
    "lantern",
    "pepper",
    "harbor",
    "violet",
    "summit",
    "biscuit",
    "falcon",
    "juniper",
    "marble",
    "cricket",
    "tundra",
    "mango",
]


def brands(rng: Random, count: int) -> list[str]:
    """Different made-up brand names, such as Halvex."""
    return [start + rng.choice(_ENDS) for start in rng.sample(_STARTS, count)]


def username(rng: Random, name: str) -> str:
    """A login that the person might have picked."""
    parts = name.lower().split()
    first, last = parts[0], parts[-1]
    return rng.choice(
        (f"{first}.{last}", f"{first[0]}{last}{rng.randint(2, 99)}", f"{first}_{last[0]}{rng.randint(2, 99)}")
    )


def password(rng: Random) -> str:
    """A password of the kind that people really use."""
    return f"{rng.choice(_WORDS).title()}{rng.choice('-_#')}{rng.choice(_WORDS)}{rng.randint(10, 99)}"
