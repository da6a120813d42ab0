"""What an argument that names rows stands for: a table, a Purdue pair or another course's file."""

from collections.abc import Sequence

import puretree as pt
from puretree_cli.reading import Reader

_NOT_FOR_CMU = "--task", "--weight", "--order", "--date-format"  # since every cell is text


def course_of(path: str, course: str | None = None) -> str | None:
    """Return the course that was named, or else Purdue if `path` names a pair of its files."""
    if course is None:
        return "purdue" if pt.courses.pairs.is_pair(path) else None
    return course_named(course)


def course_named(course: str) -> str:
    """Return the course that the word of --course names."""
    if course.lower() not in ("cmu", "purdue", "bilkent"):
        raise pt.PureTreeError(f"--course takes cmu, purdue or bilkent, not {course!r}.")
    return course.lower()


def files_of(path: str | None, role: str = "test", course: str | None = None) -> Sequence[str]:
    """Return the files that an argument stands for. The `role` picks a pair out of a folder."""
    if path is None:
        return []
    return pt.courses.pairs.files(path, role) if course_of(path, course) == "purdue" else [path]


def rows_file(path: str) -> str:
    """Return the file that holds the features, for a command that needs no labels."""
    return files_of(path)[0]


def read_data(
    path: str,
    reader: Reader,
    course: str | None = None,
    trained: "pt.Schema | pt.Model | None" = None,
) -> "pt.Dataset":
    """Read labelled rows: a training file or, by the training schema or a model, a later one.

    Purdue and Bilkent files take no options, so their errors lose the remedies that offer one.
    """
    if (course := course_of(path, course)) is None:
        return reader.table(path, trained)
    schema = trained.schema if isinstance(trained, pt.Model) else trained
    idle = [each for each in reader.given if course != "cmu" or each in _NOT_FOR_CMU]
    if idle:
        name = "CMU" if course == "cmu" else course.title()
        raise pt.PureTreeError(f"{idle[0]} does not apply to {name} files.")
    if course == "cmu":
        return pt.courses.cmu.read(path, schema, **reader.keywords())
    try:
        if course == "bilkent":
            return pt.courses.bilkent.read(path, schema)
        return pt.courses.purdue.read(path, "train" if trained is None else "test", trained)
    except pt.DataError as error:
        if any(isinstance(piece, pt.output.Option) for words in error.remedies for piece in words):
            error.remedies = ()
        raise
