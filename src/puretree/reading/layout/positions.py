"""Finding a file's columns by the names that options and schemas give them."""

from collections.abc import Collection, Iterable

from puretree.core.errors import DataError, Option
from puretree.core.hints import brief
from puretree.core.values import Feature
from puretree.reading.layout.header import Layout
from puretree.reading.names import Known


class Positions:
    """The columns of one file. With no header they are named 0, 1, 2..."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        header = layout.names or ()
        self.unnamed = {at for at, name in enumerate(header) if not name}
        self.names: list[Feature] = [name or f"column {at}" for at, name in enumerate(header)]
        self.names = self.names or list(range(layout.width))
        self._known = Known(self.names)
        self._places: dict[Feature, list[int]] = {}
        for at, name in enumerate(self.names):
            self._places.setdefault(name, []).append(at)

    def find(self, name: Feature) -> list[int]:
        """Return the positions of the columns that have a name."""
        found = self._known.find(str(name))
        return [] if found is None else self._places[found]

    def one(self, name: Feature, purpose: str | Option) -> int:
        """Return the position of the one column that has a name. It is needed for a `purpose`."""
        if not (found := self.find(name)):
            raise self._absent(name, purpose)
        self._refuse_twins(found)
        return found[0]

    def every(self, names: Iterable[Feature], option: str) -> set[int]:
        """Return the positions for an option's names, each of which may be a list with commas."""
        found = set()
        for name in self.listed(names):
            if not self.find(name):
                raise self._absent(name, Option(option))
            found.update(self.find(name))
        return found

    def listed(self, names: Iterable[Feature]) -> list[Feature]:
        """Return names with lists such as ``a,b`` taken apart, unless a column has that name."""
        lists = ([name] if self.find(name) else str(name).split(",") for name in names)
        return [name for each in lists for name in each]

    def last(self, ignored: Collection[int | None]) -> int:
        """Return the position of the last column that is not ignored, to be the label."""
        if not (others := [at for at in range(len(self.names)) if at not in ignored]):
            raise DataError("every column is ignored, so none is left to be the label.")
        return others[-1]

    def kept(self, ignored: Collection[int | None]) -> dict[int, Feature]:
        """Return the other columns' names by position. No two may be the same."""
        names = {at: name for at, name in enumerate(self.names) if at not in ignored}
        for name in names.values():
            self._refuse_twins(self._places[name])
        return names

    def _refuse_twins(self, places: list[int]) -> None:
        if len(places) > 1:
            name = self.names[places[0]]
            raise DataError(
                f"the column name {brief(name)} is repeated, at positions {places[0]} and "
                f"{places[1]}.",
                ("Rename one, or leave them out of training with ", Option("ignore", name), "."),
            ).at(line=self._layout.line)

    def _absent(self, name: Feature, purpose: str | Option) -> DataError:
        if self._layout.names is None:
            hint = f"With no header, the columns are named 0 to {len(self.names) - 1}."
        else:
            hint = self._known.hint(str(name))
        return DataError((f"there is no column {brief(name)} for ", purpose, f". {hint}"))
