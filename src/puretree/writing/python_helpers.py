"""The source of the functions that an exported module calls, by name.

They repeat the library's rules, since the module must run without it. Tests hold the two together.
"""

BASE = '''
class KindError(TypeError, ValueError):
    """A cell is not of the kind that the tree expects."""


def _lacks(feature):
    raise ValueError(f"the tree asks about column {feature!r}, which the row lacks.") from None


def _refuse(feature, expected, cell):
    raise KindError(f"the tree expects {expected} in column {feature!r}, but a cell is {cell!r}.")


def _plain(feature, cell):
    """Return text, a number, a boolean, a date or a time in Python's own type, or None."""
    if type(cell).__name__ in ("NoneType", "NAType", "NaTType", "MaskedConstant"):
        return None
    if getattr(cell, "shape", None) == () and cell.dtype.kind in "biufM":
        # numpy would round the threshold to the cell's own type
        cell = (cell.astype("M8[us]") if cell.dtype.kind == "M" else cell).item()
        if cell is None:
            return None
    if isinstance(cell, datetime):
        utc = cell if cell.utcoffset() is None else cell.astimezone(timezone.utc)
        return datetime.combine(utc.date(), utc.time())
    if isinstance(cell, time):
        return _plain(feature, datetime.combine(date(2000, 1, 1), cell)).time()
    if isinstance(cell, Decimal) or hasattr(cell, "as_integer_ratio"):
        if not isinstance(cell, (int, float)):
            cell = int(cell) if float(cell).is_integer() else float(cell)
    elif not isinstance(cell, (str, date)):
        _refuse(feature, "text, numbers or dates", cell)
    return cell if cell == cell else None
'''

CELL = """
def _cell(row, feature):
    try:
        cell = row[feature]
    except (LookupError, TypeError):
        _lacks(feature)
    return _plain(feature, cell)
"""

CELL_AS_READ = '''
def _cell(row, feature):
    try:
        cell = row[feature]
    except (LookupError, TypeError):
        names = [key for key in getattr(row, "keys", tuple)() if _bare(str(key)) == feature]
        cell = row[names[0]] if len(names) == 1 else _lacks(feature)
    read, spelling = COLUMNS[feature]
    return read(feature, cell, **spelling)


def _bare(text, padding=""):
    return text.strip().strip("\\ufeff\\u200b" + padding).strip()


def _tidied(feature, cell, missing=(), padding=""):
    """Return a plain cell, with text stripped, or None for a word that means "missing"."""
    cell = _plain(feature, cell)
    if isinstance(cell, str):
        cell = _bare(cell, padding)
        return None if cell in ("", "?", *missing) else cell
    return cell
'''

QUESTIONS = {
    "_at_most": """
def _at_most(row, feature, threshold, missing):
    cell = _cell(row, feature)
    if not (cell is None or isinstance(cell, (int, float))):
        _refuse(feature, "numbers", cell)
    return missing if cell is None else cell <= threshold
""",
    "_up_to": """
def _up_to(row, feature, limit, missing):
    cell = _cell(row, feature)
    if cell is None:
        return missing
    if not isinstance(cell, time if isinstance(limit, time) else date):
        _refuse(feature, "times" if isinstance(limit, time) else "dates", cell)
    if type(cell) is not type(limit):  # a timestamp counts as its day, and a date as its midnight
        cell = cell.date() if isinstance(cell, datetime) else datetime.combine(cell, time())
    return cell <= limit
""",
    "_level": """
def _level(row, feature, text):
    cell = _cell(row, feature)
    if not (cell is None or isinstance(cell, str if text else (int, float))):
        _refuse(feature, "text" if text else "numbers or booleans", cell)
    return cell
""",
}

READERS = {
    "_read_number": """
def _read_number(feature, raw, sentinels=(), unit="", grouping="", comma=False, **words):
    cell = _tidied(feature, raw, **words)
    if isinstance(cell, str):
        text = cell.replace(unit, "") if unit else cell
        for mark in grouping + " " * bool(unit):
            text = text.replace(mark, "")
        text = text.replace(",", ".") if comma else text
        text = re.sub(r"^\\((.*)\\)$", r"-\\1", text).replace("\\u2212", "-").lower()
        if not re.fullmatch(r"[-+]?((\\d+(\\.\\d*)?|\\.\\d+)(e[-+]?\\d{1,9})?|inf|nan)", text):
            _refuse(feature, "numbers", raw)
        number = Decimal(text)
        if unit == "%" and "%" in cell:
            number = number.scaleb(-2)
        elif unit == "%" and number.is_finite() and number and number not in sentinels:
            _refuse(feature, "text to end in %", raw)
        cell = _plain(feature, number)
    elif cell is not None and "." in grouping:  # a loader would take 1.234 for a little over 1
        _refuse(feature, "text such as 1.234,5", raw)
    elif unit == "%" and cell and cell not in sentinels and abs(cell) > 1:
        _refuse(feature, "shares such as 0.07, or text such as 7%", raw)
    return None if cell in sentinels else cell
""",
    "_read_boolean": """
def _read_boolean(feature, raw, variants=(), **words):
    cell = _tidied(feature, raw, **words)
    if not isinstance(cell, str):
        return cell
    truths = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
    truth = dict(variants).get(cell, truths.get(cell.lower()))
    return _refuse(feature, "true or false", raw) if truth is None else truth
""",
    "_read_text": """
def _read_text(feature, raw, levels=(), null_like=(), **words):
    if isinstance(raw, str) and raw in levels:
        return levels[raw]
    if null_like and raw is not None and _plain(feature, raw) is None:
        _refuse(feature, f"{null_like[0]!r} as text (pandas needs keep_default_na=False)", raw)
    cell = _tidied(feature, raw, **words)
    if not isinstance(cell, str):  # a loader's number may have been 007, or a word for "missing"
        return None if cell is None else _refuse(feature, "text", raw)
    if cell in levels:
        return levels[cell]
    alike = {levels[spelling] for spelling in levels if _loosely(spelling) == _loosely(cell)}
    return alike.pop() if len(alike) == 1 else cell


def _loosely(text):
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split()).rstrip(".")
""",
    "_read_instant": """
def _read_instant(feature, raw, kind, date_format=None, **words):
    cell = _tidied(feature, raw, **words)
    if not isinstance(cell, str):
        return cell
    for parse in (lambda text: datetime.strptime(text, date_format or ""), kind.fromisoformat):
        try:
            instant = _plain(feature, parse(cell))
        except ValueError:
            continue
        return instant.time() if kind is time and isinstance(instant, datetime) else instant
    _refuse(feature, f"ISO 8601 or {date_format}" if date_format else "ISO 8601", raw)
""",
}
