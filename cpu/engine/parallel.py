"""A search on several threads. Each searches the whole position, and they share only the table."""

from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace
from functools import reduce
from operator import or_
from random import Random

from cpu.engine.network import Weights
from cpu.engine.searcher import TASTE_RANGE, Limits, Listener, Report, Searcher

HELPERS_TASTE_RANGE = 40  # Wide, so that they do not all try the same moves in the same order.
STOP_RETRY_SECONDS = 0.001


class ParallelSearcher(Searcher):
    """Each thread has the limits to itself, and the same search may end differently each time."""

    def __init__(self, weights: Weights, megabytes: int, threads: int) -> None:
        super().__init__(weights, megabytes)
        self._helpers = [Searcher(weights, table=self._table) for _ in range(threads - 1)]

    def vary(self, random: Random, taste_range: int = TASTE_RANGE) -> None:
        super().vary(random, taste_range)
        for helper in self._helpers:
            helper.vary(random, HELPERS_TASTE_RANGE)

    def search(
        self,
        mine: int,
        theirs: int,
        limits: Limits,
        listener: Listener | None = None,
        skip: int = 0,
    ) -> Report:
        def help_with(helper: Searcher) -> Report:
            report = helper.search(mine, theirs, replace(limits, share=None), skip=skip)
            if report.exact:
                self.stop()
            return report

        with ThreadPoolExecutor(len(self._helpers)) as threads:
            helping = [threads.submit(help_with, helper) for helper in self._helpers]
            try:
                reports = [super().search(mine, theirs, limits, listener, skip)]
            finally:
                # Repeated, as a search that has not begun yet would miss it.
                while not all(each.done() for each in helping):
                    for helper in self._helpers:
                        helper.stop()
                    wait(helping, STOP_RETRY_SECONDS)
        reports += [each.result() for each in helping]
        refuted = reduce(or_, (each._work.refuted for each in [self, *self._helpers]))
        best = max(reports, key=lambda each: (each.exact, not each.move & refuted, each.depth))
        return replace(best, nodes=sum(report.nodes for report in reports))
