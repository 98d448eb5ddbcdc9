from bench.reviews import foreseen
from cpu.findings import Evaluation, Findings
from cpu.verdicts import Verdict


def test_a_result_is_foreseen_only_since_it_last_changed():
    verdicts = [Verdict.WIN, Verdict.OPEN, Verdict.LOSS, Verdict.WIN, Verdict.WIN, Verdict.WIN]
    assert foreseen(Findings([Evaluation(verdict, 0.5) for verdict in verdicts], [])) == 2
