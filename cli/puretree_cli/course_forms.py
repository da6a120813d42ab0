"""The assignments' own command lines, told apart by their positional words."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import puretree as pt
from puretree_cli.arguments import flag
from puretree_cli.endings import check_model_and_report
from puretree_cli.reading import Reader
from puretree_cli.tables import course_named, files_of, read_data

EXAMPLES = """\
puretree train train.tsv test.tsv 2 train.labels test.labels metrics.txt  (CMU)
puretree train titanic-train titanic-test vanilla 80                      (Purdue)
puretree train titanic-train titanic-test depth 50 40 14                  (Purdue)
puretree train titanic-train titanic-test min_split 50 40 2               (Purdue)
puretree train titanic-train titanic-test prune 50 40                     (Purdue)
puretree train train_data.txt test_data.txt --course bilkent              (Bilkent)"""

_CMU = "train TRAIN TEST MAX_DEPTH TRAIN_OUT TEST_OUT METRICS_OUT"
_BILKENT = "train TRAIN TEST --course bilkent"
_PRUNE = "prune TRAIN TEST P V"
_PURDUE = {
    "vanilla": "train TRAIN TEST vanilla P",
    "depth": "train TRAIN TEST depth P V D",
    "min_split": "train TRAIN TEST min_split P V M",
    "prune": "train TRAIN TEST prune P V",
}
_MEANINGS = {
    "MAX_DEPTH": "the most questions on a path; 0 is a majority vote",
    "P": "the percentage of TRAIN to grow on, from its start",
    "V": "the percentage of TRAIN to validate on, from its end",
    "D": "the most questions on a path",
    "M": "the fewest rows that a node needs to be split",
}


def train(words: list[str], course: str | None, reader: Reader, save: Path | None) -> None:
    """Run the course form that `course` names, or else the one that the third word shows."""
    third = words[2] if len(words) > 2 else ""
    model = third.lower().replace("-", "_")
    if course is None:
        if model not in _PURDUE and not re.match(r"[-+.]?\d", third):
            with _showing("train DATA [TEST] [OPTIONS]", _CMU, *_PURDUE.values(), _BILKENT):
                raise pt.PureTreeError(f"{third!r} is neither a depth nor the name of a model.")
        course = "purdue" if model in _PURDUE else "cmu"
    match course_named(course):
        case "cmu":
            _cmu(words, reader, save)
        case "bilkent":
            _bilkent(words, reader, save)
        case "purdue" if model in _PURDUE:
            _purdue(_PURDUE[model], words, model, reader, save)
        case _:
            with _showing(*_PURDUE.values()):
                raise pt.PureTreeError(
                    f"there is no model named {third!r}." if third else "no model is named."
                )


def prune(words: list[str], reader: Reader, save: Path | None) -> None:
    """Run the Purdue form of `prune`."""
    _purdue(_PRUNE, words, "prune", reader, save)


def _both(
    words: list[str], reader: Reader, course: str, save: Path | None, *outputs: str
) -> "tuple[pt.Dataset, pt.Dataset]":
    """Return the training and the test rows, once it is clear that no output would replace them."""
    inputs = *files_of(words[0], "train", course), *files_of(words[1], "test", course)
    pt.output.check_outputs([*outputs, save], inputs)
    check_model_and_report(save)
    rows = read_data(words[0], reader, course)
    return rows, read_data(words[1], reader, course, rows.schema)


def _save(tree: "pt.Tree", rows: "pt.Dataset", path: Path | None) -> None:
    if path:
        pt.save(pt.Model(tree, rows.schema), path)


def _cmu(words: list[str], reader: Reader, save: Path | None) -> None:
    cmu, outputs = pt.courses.cmu, words[3:]
    with _showing(_CMU):
        (max_depth,) = _numbers(_CMU, words)
        rows, unseen = _both(words, reader, "cmu", save, *outputs)
    tree = cmu.train(rows, max_depth)
    texts = cmu.labels(tree, rows), cmu.labels(tree, unseen), cmu.metrics(tree, rows, unseen)
    _save(tree, rows, save)
    print(cmu.render(tree, rows), flush=True)
    # Several outputs may be one device, such as /dev/stdout.
    contents: dict[Any, str] = dict.fromkeys(outputs, "")
    for path, text in zip(outputs, texts, strict=True):
        contents[path] += text
    pt.output.write_files(contents)


def _purdue(form: str, words: list[str], model: str, reader: Reader, save: Path | None) -> None:
    with _showing(form):
        numbers = _numbers(form, words)
        rows, unseen = _both(words, reader, "purdue", save)
        result = pt.courses.purdue.run(rows, unseen, model, *numbers)
    _save(result.tree, rows, save)
    _print_accuracies(Train=result.train, Validation=result.validation, Test=result.test)


def _bilkent(words: list[str], reader: Reader, save: Path | None) -> None:
    bilkent = pt.courses.bilkent
    tested = len(words) != 1 or not save  # a tree that is only to be saved needs no test file
    with _showing(_BILKENT):
        if tested:
            _numbers(_BILKENT, words)
        pt.output.check_outputs([save], words)
        check_model_and_report(save)
        rows = read_data(words[0], reader, "bilkent")
        unseen = read_data(words[1], reader, "bilkent", rows.schema) if tested else None
    tree = bilkent.train(rows)
    _save(tree, rows, save)
    print(bilkent.render(tree))
    test = pt.accuracy(tree, unseen) if unseen else None
    _print_accuracies(Train=pt.accuracy(tree, rows), Test=test)


def _print_accuracies(**accuracies: float | None) -> None:
    for name, accuracy in accuracies.items():
        if accuracy is not None:
            print(f"{name} set accuracy: {accuracy:.4f}")


def _numbers(form: str, words: list[str]) -> list[int]:
    """Check `words` against a form, and return those of them that it takes as numbers."""
    names = form.split(" --")[0].split()[1:]
    if len(words) < len(names):
        raise pt.PureTreeError(f"too few arguments: add {' '.join(names[len(words) :])}.")
    if len(words) > len(names):
        raise pt.PureTreeError(f"too many arguments, from {words[len(names)]!r} on.")
    numbers = {name: word for name, word in zip(names, words, strict=True) if name in _MEANINGS}
    for name, word in numbers.items():
        if not re.fullmatch(r"\+?\d{1,100}", word):
            raise pt.PureTreeError(f"{name} must be a whole number, 0 or more, not {word!r}.")
    return list(map(int, numbers.values()))


@contextmanager
def _showing(*forms: str) -> Iterator[None]:
    """Add the right forms, and what their numbers mean, to an error inside the block."""
    try:
        yield
    except pt.PureTreeError as error:
        used = " ".join(forms).split()
        lines = ["The form is:" if len(forms) == 1 else "The forms are:"]
        lines += (f"  puretree {form}" for form in forms)
        lines += (f"{name} is {text}." for name, text in _MEANINGS.items() if name in used)
        raise pt.PureTreeError(error.worded(flag), "\n".join(lines)) from None
