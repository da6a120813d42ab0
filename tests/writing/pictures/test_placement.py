from itertools import count, pairwise

from hypothesis import given
from hypothesis import strategies as st

from puretree import bst
from puretree.strategies import bsts
from puretree.writing.pictures.placement import Slot, centres


def slots_of(tree, widths):
    slots, depths, place = [], [], count()

    def visit(node, parent, left, depth):
        if isinstance(node, bst.Node):
            index = next(place)
            slots.append(Slot(parent, left, widths[node.key]))
            depths.append(depth)
            visit(node.left, index, True, depth + 1)
            visit(node.right, index, False, depth + 1)

    visit(tree, -1, False, 0)
    return slots, depths


@given(
    bsts(keys=st.integers(0, 24), max_size=25).filter(lambda tree: tree != bst.Empty()),
    st.lists(st.integers(1, 40), min_size=25, max_size=25),
)
def test_nodes_keep_their_order_and_their_distance(tree, widths):
    slots, depths = slots_of(tree, widths)
    xs = centres(slots, 4)
    assert min(x - slot.width / 2 for x, slot in zip(xs, slots, strict=True)) == 0
    for depth in set(depths):
        level = [index for index, own in enumerate(depths) if own == depth]
        for a, b in pairwise(level):
            assert xs[a] + slots[a].width / 2 + 4 <= xs[b] - slots[b].width / 2
    for x, slot in zip(xs[1:], slots[1:], strict=True):
        assert x < xs[slot.parent] if slot.left else x > xs[slot.parent]


def test_a_leaf_tucks_in_beside_a_deeper_sibling():
    slots, _ = slots_of(bst.from_keys([3, 1, 0, 2, 4]), [10] * 5)
    assert centres(slots, 2) == [17, 11, 5, 17, 23]


def test_a_chain_of_any_depth():
    chain = [Slot(parent, False, 2) for parent in range(-1, 99_999)]
    assert centres(chain, 0) == list(range(1, 100_001))
