"""Samples of rows, the criteria that score a question, and the loops that find the best one."""
