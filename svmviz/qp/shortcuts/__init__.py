"""Quicker ways to the optimum, each for one kind of problem.

A shortcut takes a problem and feasible weights. It proposes better ones, or returns None if the
problem is not of its kind. Nothing rests on it: `strategy` checks every proposal.
"""
