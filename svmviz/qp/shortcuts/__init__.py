"""Quicker ways to the optimum, each for one kind of problem. Skip them on a first reading.

A shortcut takes feasible weights and proposes better ones, or None. Nothing rests on it, since
`strategy` certifies every proposal.
"""
