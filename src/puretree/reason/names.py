"""Refusing a misspelt feature, so that no answer is about something else than was meant."""

from collections.abc import Collection, Iterable

from puretree.core.errors import DataError, Option
from puretree.core.hints import brief, hint
from puretree.core.values import Feature
from puretree.data.schema import Schema
from puretree.reason.domain import listed

_VOUCH = ("If it is a column that the tree leaves alone, pass ", Option("schema"), " too.")


def check_features(
    names: Collection[Feature], asked: Collection[Feature], schema: Schema | None
) -> None:
    """Refuse a name that the schema lacks or, without one, a slip for a name that is `asked`.

    Other names pass, since a row or a region may well have columns that a tree leaves alone.
    """
    if listed(schema) and schema:
        known = {*schema.features, *asked, schema.label, schema.weight}
        for name in names:
            if name not in known:
                remedy = hint(name, schema.features, "columns")
                raise DataError(f"the schema has no column {brief(name)}.", remedy)
    elif left_out := [name for name in asked if name not in names]:
        for name in names:
            if name not in asked and (meant := slips(name, left_out)):
                raise never_asked(name, meant)


def never_asked(name: Feature, asked: Collection[Feature]) -> DataError:
    """Return the error for a name that only a schema could tell from a misspelling."""
    remedy = hint(name, asked, "columns that it asks about")
    return DataError(f"the tree never asks about {brief(name)}.", remedy, _VOUCH)


def slips(typed: object, known: Iterable[Feature | float]) -> list[Feature]:
    """Return the words that differ from `typed` only in case, or by a letter lost or out of place.

    >>> slips("Incme", ["income", "age"]), slips("x1", ["x2", "x12"])
    (['income'], [])
    """
    if not isinstance(typed, str):
        return []
    return [word for word in known if isinstance(word, str) and _is_slip(typed, word)]


def _is_slip(typed: str, word: str) -> bool:
    short, long = sorted((typed.strip().casefold(), word.strip().casefold()), key=len)
    if short == long:
        return True
    if len(long) < 3 or len(long) > len(short) + 1:
        return False
    at = next((at for at, letter in enumerate(short) if letter != long[at]), len(short))
    if len(long) > len(short):
        return not long[at].isdigit() and short[at:] == long[at + 1 :]
    pair = short[at : at + 2]
    return pair.isalpha() and pair[::-1] + short[at + 2 :] == long[at:]
