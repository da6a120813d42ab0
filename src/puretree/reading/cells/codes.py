"""Digits that are codes and not numbers, such as the zip code 02134."""

import re

from puretree.core.values import Feature

FEW = 10  # different numbers that may be levels, as in 2, 3, 4, 5more; and words that may be slips

_CODE = re.compile(r"0[0-9]+")
_CODE_NAME = re.compile(
    r"(^|[^a-z])((zip|post|postal|bar)?codes?|zip|postal|plz|cep|ids?|fips|geoid|(tele)?phone|tel"
    r"|ssn|sku|isbn|ean|upc|iban|pin|account|(no|nr|num|number)\.?$)($|[^a-z])"
)


def is_code(cell: str) -> bool:
    """Return whether a cell is digits with a leading zero, which a number would lose."""
    return _CODE.fullmatch(cell) is not None


def are_padded(with_zeros: int, rows: int) -> bool:
    """Return whether more rows have a leading zero than a slip would explain."""
    return 100 * with_zeros > rows


def names_codes(name: Feature) -> bool:
    """Return whether a column's name says that digits in it are codes, as in ZipCode."""
    return bool(_CODE_NAME.search(re.sub("(?<=[a-z])(?=[A-Z])", " ", str(name)).lower()))
