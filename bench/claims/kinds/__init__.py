"""A module for each kind of claim, with `SAMPLE` and `check(solver, tally, random, sample)`."""
