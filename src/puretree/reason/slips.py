"""Refusing a misspelt feature, so that no answer is about something else than was meant."""

from collections.abc import Collection, Iterable, Iterator

from puretree.core.errors import DataError, Option
from puretree.core.hints import brief, hint
from puretree.core.values import Feature
from puretree.data.schema import Schema, described

_LONGEST = 100  # letters in a word that a person might have typed
_VOUCH = ("If it is a column that the tree leaves alone, pass ", Option("schema"), " too.")


def check_features(
    names: Collection[Feature], asked: Collection[Feature], schema: Schema | None
) -> None:
    """Refuse a name that the schema lacks or, without one, a slip for a name that is `asked`.

    Other names pass, since a row or a region may well have columns that a tree leaves alone.
    """
    if schema is not None:
        features = [column.name for column in described(schema)]
        known = {*features, *asked}
        for name in names:
            if name not in known and name in (schema.label, schema.weight):
                role = "label" if name == schema.label else "weight"
                raise DataError(f"column {brief(name)} is the {role}, and not a feature.")
            if name not in known:
                remedy = hint(name, features, "columns")
                raise DataError(f"the schema has no column {brief(name)}.", remedy)
    elif spare := [name for name in names if name not in asked]:
        for name, meant in slips(spare, (name for name in asked if name not in names)):
            raise never_asked(name, [meant])


def never_asked(name: Feature, asked: Collection[Feature]) -> DataError:
    """Return the error for a name that only a schema could tell from a misspelling."""
    remedy = hint(name, asked, "columns that it asks about")
    return DataError(f"the tree never asks about {brief(name)}.", remedy, _VOUCH)


def slips(typed: Iterable[object], known: Iterable[object]) -> Iterator[tuple[str, str]]:
    """Yield each typed word that is a known one but for case, or a letter lost, added or swapped.

    >>> list(slips(["Incme", "x1"], ["income", "x2", "x12"]))
    [('Incme', 'income')]
    """
    if not (spelled := _by_spelling(typed)):
        return
    words = _by_spelling(known)
    mistyped = {slip: word for plain, word in words.items() for slip in _mistyped(plain)} | words
    for plain, word in spelled.items():
        if plain in mistyped:
            yield word, mistyped[plain]
        else:
            yield from ((word, words[short]) for short in _shortened(plain) if short in words)


def _by_spelling(words: Iterable[object]) -> dict[str, str]:
    return {w.strip().casefold(): w for w in words if isinstance(w, str) and len(w) <= _LONGEST}


def _shortened(word: str) -> list[str]:
    """Return the word less each letter. Digits stay, since x1 and x12 are just two columns."""
    letters = [at for at, each in enumerate(word) if len(word) > 2 and not each.isdigit()]
    return [word[:at] + word[at + 1 :] for at in letters]


def _mistyped(word: str) -> list[str]:
    pairs = [at for at in range(len(word) - 1) if len(word) > 2 and word[at : at + 2].isalpha()]
    swapped = (word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in pairs)
    return [*_shortened(word), *swapped]
