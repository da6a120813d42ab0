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

# Negative keys look like options. `--delete` comes through with them, because the parser would
# give it one word and take the next for a key to insert.
SETTINGS = {"ignore_unknown_options": True}

MAX_STEPS = 500
_NUMBER = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]{1,6})?")
_EXAMPLE = "puretree bst 58 85 24 --delete 58,24"


@frozen(order=True)
class Key:
    """A key that is compared by its exact value and shown as it was typed."""

    value: Decimal | str
    typed: str = field(eq=False)

    def __str__(self) -> str:
        return f'"{self.typed}"' if " " in self.typed else self.typed


class Stage(NamedTuple):
    """A tree to draw, and whether it is the last of its insertions or deletions."""

    caption: str
    tree: bst.Tree[Key]
    last: bool


def command(
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="KEYS", show_default=False, hidden=True),
    ] = None,
    steps: Annotated[bool, typer.Option("--steps", help="Draw the tree after every key.")] = False,
    text: Annotated[bool, typer.Option("--text", help="Compare numbers as text too.")] = False,
    plot: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Also draw it all in one SVG file."),
    ] = None,
) -> None:
    """Build a binary search tree, draw it, and list its traversals.

    KEYS are numbers or words, separated by spaces or commas, and are inserted in order. All the
    keys after --delete are then deleted in order. A node with two children is replaced by its
    inorder successor.

    \b
      puretree bst 58 85 93 24 19
      puretree bst 58 85 93 24 19 --delete 24,58 --steps --plot steps.svg
    """
    inserts, deletes = _read_keys(words or [], text)
    if steps and len(inserts) + len(deletes) > MAX_STEPS:
        raise pt.PureTreeError(
            f"--steps draws at most {MAX_STEPS} steps, and there are {len(inserts) + len(deletes)}."
        )
    if plot and plot.suffix.lower() not in (".svg", ""):
        raise pt.PureTreeError(f"--plot writes an SVG picture; name it {plot.with_suffix('.svg')}.")
    pt.output.check_outputs([plot], [])
    _note_idle_keys(inserts, deletes)
    if plot:
        stages = list(_stages(inserts, deletes, steps))
        panels = {f"{n}. {stage.caption}": stage.tree for n, stage in enumerate(stages, 1)}
        pt.output.write_files({plot: pt.draw(panels if len(stages) > 1 else stages[0].tree)})
    stages = list(_stages(_showable(inserts), _showable(deletes), steps))
    print("\n\n".join(block for stage in stages for block in _blocks(stage, len(stages) > 1)))


def _read_keys(words: Sequence[str], text: bool) -> tuple[list[Key], list[Key]]:
    inserts: list[str] = []
    deletes: list[str] = []
    side = inserts
    for word in words:
        option, _, rest = word.partition("=")
        if option == "--delete":
            side, word = deletes, rest
        side += _split(word)
    if not inserts:
        raise pt.PureTreeError(f"give the keys to insert first, as in: {_EXAMPLE}")
    if side is deletes and not deletes:
        raise pt.PureTreeError(f"--delete needs keys after it, as in: {_EXAMPLE}")
    numbers = [key for key in inserts + deletes if _NUMBER.fullmatch(key)]
    others = [key for key in inserts + deletes if not _NUMBER.fullmatch(key)]
    if numbers and others and not text:
        raise pt.PureTreeError(
            f"the keys mix numbers ({numbers[0]}) with words ({others[0]!r}). "
            "Pass --text to compare them all as text."
        )
    value = str if text or others else Decimal
    return [Key(value(key), key) for key in inserts], [Key(value(key), key) for key in deletes]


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


def _note_idle_keys(inserts: Sequence[Key], deletes: Sequence[Key]) -> None:
    held: set[Key] = set()
    repeated, absent = [], []
    for key in inserts:
        if key in held:
            repeated.append(key)
        held.add(key)
    for key in deletes:
        if key not in held:
            absent.append(key)
        held.discard(key)
    for keys, why in (repeated, "already in the tree"), (absent, "not in the tree to delete"):
        if keys:
            pt.output.note(f"{why}: {_listed(keys)}")


def _showable(keys: Sequence[Key]) -> list[Key]:
    """Escape what the terminal can't show now, since doing it later would bend the branches."""
    code = sys.stdout.encoding or "utf-8"
    return [evolve(k, typed=k.typed.encode(code, "backslashreplace").decode(code)) for k in keys]


def _stages(inserts: Sequence[Key], deletes: Sequence[Key], steps: bool) -> Iterator[Stage]:
    tree: bst.Tree[Key] = bst.Empty()
    for verb, update, keys in ("insert", bst.insert, inserts), ("delete", bst.delete, deletes):
        if steps:
            for count, key in enumerate(keys, 1):
                tree = update(tree, key)
                yield Stage(f"{verb} {key}", tree, count == len(keys))
        elif keys:
            tree = bst.from_keys(keys) if verb == "insert" else reduce(update, keys, tree)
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
