import subprocess
import sys
from importlib import import_module

import numpy as np
import pytest

import puretree as pt
from puretree.core.errors import note
from puretree.core.extras import needs
from puretree.core.limits import at_least, within


def test_errors_are_one_family_built_on_the_built_ins():
    built_on = {pt.KindError: TypeError, pt.FileError: OSError, pt.MissingExtraError: ImportError}
    for error in pt.DataError, pt.ModelError, pt.NoCountsError, *built_on:
        assert {pt.PureTreeError, built_on.get(error, ValueError)} <= set(error.__mro__)


def test_a_note_is_a_warning():
    with pytest.warns(pt.Note, match="3 rows"):
        note("3 rows")


def test_a_missing_extra_names_its_install_command():
    message = r'drawing needs absent_package, .* pip install "\.\[plot\]"'
    with pytest.raises(pt.MissingExtraError, match=message), needs("plot", "drawing"):
        import_module("absent_package")


def test_limits_hold_to_the_unit():
    within(1000, 1000, "rows")
    with pytest.raises(pt.DataError, match="1,001 rows, and the limit is 1,000"):
        within(1001, 1000, "rows")
    assert repr(at_least(2, "n", np.int8(2))) == "2"
    with pytest.raises(pt.PureTreeError, match="n must be 2 or more, not 1"):
        at_least(2, "n", 1)
    for wrong in True, 2.0, "2":
        with pytest.raises(pt.KindError, match="n must be a whole number"):
            at_least(0, "n", wrong)


def test_trees_and_model_files_need_neither_numpy_nor_numba():
    code = (
        "import sys, puretree as pt; pt.predict(pt.from_json(pt.to_json(pt.Leaf(1))), {});"
        "print({'numpy', 'numba'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
