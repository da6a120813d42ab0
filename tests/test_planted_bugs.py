"""Faults that students really write, which the default strategies must find.

Which examples a seed gives changes with Hypothesis's releases, so nothing here rests on one stream.
"""

from random import Random

import pytest
from hypothesis import Phase, find, given, seed, settings
from hypothesis import strategies as st

import puretree as pt
from puretree import AtMost, Leaf, OneOf, Split, bst, strategies
from puretree.core.tree import cut


def a_depth_cap(examples):
    """The learner stops at depth 5 though it was given no limit."""
    return pt.grow(examples, max_depth=5) != pt.grow(examples)


def no_split_at_zero_gain(examples):
    return pt.grow(examples, min_gain=0) != pt.grow(examples)


def a_column_is_asked_only_once(examples):
    def repeats(tree, asked):
        if isinstance(tree, Leaf):
            return False
        name = tree.question.feature
        return name in asked or any(repeats(side, {*asked, name}) for side in (tree.yes, tree.no))

    return repeats(pt.grow(examples), set())


def a_tied_vote_goes_to_the_first_label(examples):
    leaves = pt.leaves(pt.grow(examples))
    return any(leaf.label != max(leaf.counts, key=leaf.counts.get) for leaf in leaves)


def pruned(tree, rows, keep_unreached):
    if isinstance(tree, Leaf) or (keep_unreached and not rows):
        return tree
    question = tree.question
    yes = [row for row in rows if pt.answer(question, row.features[question.feature])]
    no = [row for row in rows if row not in yes]
    kept = Split(
        question, pruned(tree.yes, yes, keep_unreached), pruned(tree.no, no, keep_unreached)
    )
    return min(cut(tree), kept, key=lambda t: sum(pt.predict(t, row) != row.label for row in rows))


def a_subtree_that_validation_never_reaches_is_kept(tables):
    training, validation = tables
    tree = pt.grow(training)
    return pruned(tree, validation, True) != pruned(tree, validation, False)


def ported(tree, row, wrong):
    while isinstance(tree, Split):
        question, cell = tree.question, row[tree.question.feature]
        tree = tree.yes if pt.answer(question, cell) != wrong(question, cell) else tree.no
    return tree.label


def port(name, wrong):
    def bug(drawn):
        tree, rows = drawn
        return any(ported(tree, row, wrong) != pt.predict(tree, row) for row in rows)

    bug.__name__ = name
    return bug


def deleted(tree, key, without_least):
    if key != tree.key:
        side = "left" if key < tree.key else "right"
        sides = {"left": tree.left, "right": tree.right}
        return bst.Node(tree.key, **sides | {side: deleted(sides[side], key, without_least)})
    if not (tree.left and tree.right):
        return tree.left or tree.right
    successor, right = without_least(tree.right)
    return bst.Node(successor, tree.left, right)


def deletion(name, without_least):
    def bug(tree):
        return any(deleted(tree, key, without_least) != bst.delete(tree, key) for key in tree)

    bug.__name__ = name
    return bug


def one_step_left(tree):
    key = (tree.left or tree).key
    return key, bst.delete(tree, key)


def dropping_its_child(tree):
    if not tree.left:
        return tree.key, tree.right
    key, left = dropping_its_child(tree.left) if tree.left.left else (tree.left.key, bst.Empty())
    return key, bst.Node(tree.key, left, tree.right)


features = st.shared(strategies.domains())
two_tables = st.tuples(*[strategies.examples(features=features)] * 2)
probed = strategies.trees().flatmap(
    lambda tree: st.tuples(st.just(tree), st.lists(strategies.rows(tree), min_size=5, max_size=5))
)
BUGS = {
    a_depth_cap: strategies.examples(),
    no_split_at_zero_gain: strategies.examples(),
    a_column_is_asked_only_once: strategies.examples(),
    a_tied_vote_goes_to_the_first_label: strategies.examples(),
    a_subtree_that_validation_never_reaches_is_kept: two_tables,
    port("less_than", lambda q, cell: isinstance(q, AtMost) and cell == q.threshold): probed,
    port("missing_is_no", lambda q, c: isinstance(q, OneOf) and c is None and q.missing): probed,
    deletion("the_successor_is_sought_one_step_left", one_step_left): strategies.bsts(),
    deletion("the_successor_loses_its_child", dropping_its_child): strategies.bsts(),
}


class FoundError(Exception):
    pass


def finds(bug, number, tries):
    @seed(number)
    @settings(max_examples=tries, phases=[Phase.generate], database=None)
    @given(BUGS[bug])
    def search(value):
        if bug(value):
            raise FoundError

    try:
        search()
    except FoundError:
        return True
    return False


@pytest.mark.parametrize("bug", BUGS, ids=lambda bug: bug.__name__)
def test_a_planted_bug_is_found_on_every_seed_and_within_100_examples_on_most(bug):
    slow = [number for number in range(10) if not finds(bug, number, 100)]
    assert len(slow) < 5
    assert [number for number in slow if not finds(bug, number, 2000)] == []


def shrunk(strategy, bug):
    """Yield what ten seeds shrink a failure to. One of them may stop short of the least case."""
    options = settings(max_examples=2000, database=None)
    return (find(strategy, bug, settings=options, random=Random(number)) for number in range(10))


def test_what_is_found_shrinks_to_the_least_case():
    tied = pt.Example({"x": 0}, "a"), pt.Example({"x": 0}, "b")
    assert tied in shrunk(strategies.examples(), a_tied_vote_goes_to_the_first_label)
    assert 5 in map(len, shrunk(strategies.bsts(), deletion("", dropping_its_child)))
