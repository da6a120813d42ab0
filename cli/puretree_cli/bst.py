"""`puretree bst`: insert and delete keys, and watch the search tree."""

import re
import shutil
import sys
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import reduce
from pathlib import Path
from typing import Annotated, NamedTuple

import typer
from attrs import evolve, field, frozen

import puretree as pt
from puretree import bst

# Negative keys look like options. `--delete` and `--insert` come through with them, because the
# parser would give each one word and lose their order.
SETTINGS = {"ignore_unknown_options": True}

MAX_STEPS = 500
_NUMBER = re.compile(r"[-+]?([0-9]++(\.[0-9]*+)?|\.[0-9]++)([eE][-+]?[0-9]{1,6})?")
_EXAMPLE = "puretree bst 58 85 24 --delete 58,24"


@frozen(order=True)
class Key:
    """A key that is compared by its exact value and shown as it was typed."""

    value: Decimal | str
    typed: str = field(eq=False)

    def __str__(self) -> str:
        return f'"{self.typed}"' if " " in self.typed else self.typed


class Run(NamedTuple):
    """Keys to "insert" or to "delete", one after another."""

    verb: str
    keys: list[Key]


class Stage(NamedTuple):
    """A tree to draw, and whether it is the last of its insertions or deletions."""

    caption: str
    tree: bst.Tree[Key]
    last: bool


def command(
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="KEYS... [--delete KEYS...] [--insert KEYS...]", hidden=True),
    ] = None,
    steps: Annotated[bool, typer.Option("--steps", help="Draw the tree after every key.")] = False,
    predecessor: Annotated[
        bool, typer.Option("--predecessor", help="Replace a deleted node by its predecessor.")
    ] = False,
    text: Annotated[bool, typer.Option("--text", help="Compare numbers as text too.")] = False,
    plot: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Also draw it all in one SVG file."),
    ] = None,
) -> None:
    """Build a binary search tree, draw it, and list its traversals.

    KEYS are numbers or words, separated by spaces or commas, and are inserted in order. The keys
    after --delete are then deleted, and those after a later --insert are inserted. A node with two
    children is replaced by its inorder successor, unless you pass --predecessor.

    \b
      puretree bst 58 85 93 24 19
      puretree bst 58 85 93 24 19 --delete 24,58 --steps --plot steps.svg
      puretree bst 58 85 93 24 19 --delete 58 --insert 60 --predecessor
    """
    runs = _read_runs(words or [], text)
    if steps and (count := sum(len(run.keys) for run in runs)) > MAX_STEPS:
        raise pt.PureTreeError(f"--steps draws at most {MAX_STEPS} steps, and there are {count}.")
    if plot and plot.suffix.lower() not in (".svg", ""):
        raise pt.PureTreeError(f"--plot writes an SVG picture; name it {plot.with_suffix('.svg')}.")
    pt.output.check_outputs([plot], [])
    _note_idle_keys(runs)
    if plot:
        stages = list(_stages(runs, steps, predecessor))
        panels = {f"{n}. {stage.caption}": stage.tree for n, stage in enumerate(stages, 1)}
        pt.output.write_files({plot: pt.draw(panels if len(stages) > 1 else stages[0].tree)})
    stages = list(_stages([Run(verb, _showable(keys)) for verb, keys in runs], steps, predecessor))
    print("\n\n".join(block for stage in stages for block in _blocks(stage, len(stages) > 1)))


def _read_runs(words: Sequence[str], text: bool) -> list[Run]:
    typed: list[tuple[str, list[str]]] = [("insert", [])]
    for word in words:
        option, _, rest = word.partition("=")
        if option in ("--insert", "--delete"):
            word = rest
            if option[2:] != typed[-1][0]:
                typed.append((option[2:], []))
        typed[-1][1].extend(_split(word))
    if not typed[0][1]:
        raise pt.PureTreeError(f"give the keys to insert first, as in: {_EXAMPLE}")
    for verb, keys in typed:
        if not keys:
            raise pt.PureTreeError(f"--{verb} needs keys after it, as in: {_EXAMPLE}")
    value = _value_type([key for _, keys in typed for key in keys], text)
    return [Run(verb, [Key(value(key), key) for key in keys]) for verb, keys in typed]


def _value_type(keys: Sequence[str], text: bool) -> type[str] | type[Decimal]:
    numbers = [key for key in keys if _NUMBER.fullmatch(key)]
    others = [key for key in keys if not _NUMBER.fullmatch(key)]
    if numbers and others and not text:
        raise pt.PureTreeError(
            f"the keys mix numbers ({numbers[0]}) with words ({others[0]!r}). "
            "Pass --text to compare them all as text."
        )
    return str if text or others else Decimal


def _split(word: str) -> Iterator[str]:
    """Yield the keys in one argument. A space parts numbers, but may be inside a name."""
    for part in word.replace("\N{MINUS SIGN}", "-").split(","):
        pieces = part.split()
        if all(map(_NUMBER.fullmatch, pieces)):
            yield from pieces
        elif pieces[0].startswith("-"):
            raise pt.PureTreeError(f"{part!r} is neither a number nor an option; see --help.")
        elif not part.strip().isprintable():
            raise pt.PureTreeError(f"the key {part!r} has a character that can't be shown.")
        else:
            yield part.strip()


def _note_idle_keys(runs: Sequence[Run]) -> None:
    held: set[Key] = set()
    repeated, absent = [], []
    for verb, key in ((verb, key) for verb, keys in runs for key in keys):
        if verb == "insert":
            if key in held:
                repeated.append(key)
            held.add(key)
        elif key in held:
            held.remove(key)
        else:
            absent.append(key)
    for keys, why in (repeated, "already in the tree"), (absent, "not in the tree to delete"):
        if keys:
            pt.output.note(f"{why}: {_listed(keys)}")


def _showable(keys: Sequence[Key]) -> list[Key]:
    """Escape what the terminal can't show now, since doing it later would bend the branches."""
    code = sys.stdout.encoding or "utf-8"
    return [evolve(k, typed=k.typed.encode(code, "backslashreplace").decode(code)) for k in keys]


def _stages(runs: Sequence[Run], steps: bool, predecessor: bool) -> Iterator[Stage]:
    def delete(tree: bst.Tree[Key], key: Key) -> bst.Tree[Key]:
        return bst.delete(tree, key, predecessor=predecessor)

    tree: bst.Tree[Key] = bst.Empty()
    for verb, keys in runs:
        if steps:
            for count, key in enumerate(keys, 1):
                tree = bst.insert(tree, key) if verb == "insert" else delete(tree, key)
                yield Stage(f"{verb} {key}", tree, count == len(keys))
            continue
        if verb == "insert":  # a preorder rebuilds its tree, and this is quick even for sorted keys
            tree = bst.from_keys([*bst.preorder(tree), *keys])
        else:
            tree = reduce(delete, keys, tree)
        yield Stage(f"{verb} {_listed(keys)}", tree, True)


def _blocks(stage: Stage, captioned: bool) -> Iterator[str]:
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else 200
    drawing = pt.render(stage.tree, width=width)
    yield f"{stage.caption}:\n{drawing}" if captioned else drawing
    if stage.last:
        walks = bst.preorder, bst.inorder, bst.postorder
        yield "\n".join(f"{walk.__name__}: {_listed(walk(stage.tree))}".rstrip() for walk in walks)


def _listed(keys: Sequence[Key]) -> str:
    return " ".join(map(str, keys))
