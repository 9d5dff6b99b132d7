from tests.hardening.fuzzing import Fuzzer


def test_mutated_input_breaks_nothing(tipple):
    findings = Fuzzer(tipple, seed=0).run(600)
    assert findings.faults == {}
    assert all(0 < findings.accepted[kind] < tried for kind, tried in findings.tried.items())
