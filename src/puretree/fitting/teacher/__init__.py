"""A stronger model labels many made-up rows, and one tree learns from those.

A greedy tree chooses its deeper questions from few rows, so they are mostly noise. This is Breiman
and Shang's remedy, the born-again tree. The teacher is never shown or saved.
"""
