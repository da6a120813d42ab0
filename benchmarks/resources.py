"""Peak memory, each case in a process of its own. Linux only."""

import multiprocessing
import re
import time
from pathlib import Path

import numpy as np
from harness import duration, floats, header, row

import puretree as pt


def status(field):
    return 1024 * int(re.search(rf"{field}:\s+(\d+)", Path("/proc/self/status").read_text())[1])


def measure(title, work, size):
    """Print the time, and how far the peak rose above what was held before, in units of `size`."""
    Path("/proc/self/clear_refs").write_text("5")  # resets the peak
    before, started = status("VmRSS"), time.process_time()
    work()
    elapsed, rise = time.process_time() - started, status("VmHWM") - before
    row(title, f"{size / 1e6:,.0f} MB", f"{rise / size:.1f}", duration(elapsed))


def growing(title, seed, rows, depth, lopsided=False):
    draw = np.random.default_rng(seed)
    pt.grow(pt.dataset(*floats(draw, 50_000, 20)), max_depth=1)  # loads the compiled kernels
    X, y = floats(draw, rows, 20)
    if lopsided:  # each split peels one run of labels off the end
        y = X[:, 0].argsort().argsort() // 100 % 2
    measure(title, lambda: pt.grow(pt.dataset(X, y), max_depth=depth), X.nbytes)


def fitting(title, seed, rows):
    draw = np.random.default_rng(seed)
    pt.fit(pt.dataset(*floats(draw, 60_000, 20)))  # loads the compiled kernels
    X, y = floats(draw, rows, 20)
    measure(title, lambda: pt.fit(pt.dataset(X, y)), X.nbytes)


def apart(function, *arguments):
    process = multiprocessing.get_context("spawn").Process(target=function, args=arguments)
    process.start()
    process.join()


def main(draw):
    header("Memory", "table", "extra memory, as a multiple of the table", "time")
    seed = draw.integers(10**6)
    apart(growing, "`dataset` and `grow`, 1,000,000 x 20", seed, 1_000_000, None)
    apart(growing, "the same, 100,000 x 20, a chain 1,000 deep", seed, 100_000, None, True)
    apart(growing, "the same, 10,000,000 x 20, depth 10", seed, 10_000_000, 10)
    apart(fitting, "`dataset` and `fit`, 1,000,000 x 20", seed, 1_000_000)
