from collections import Counter

from tests.symbolic import generated as claims


def test_no_generated_claim_is_both_proved_and_violated():
    outcomes = {seed: claims.outcome(claims.generated(seed), effort=0.03) for seed in range(42)}
    assert {seed: said for seed, said in outcomes.items() if said.startswith("wrong")} == {}
    tally = Counter(outcomes.values())
    assert tally["proved"] >= 5
    assert tally["refuted"] >= 10


def test_an_unsound_prover_would_be_caught(monkeypatch):
    monkeypatch.setattr(claims, "prove", lambda claim, effort: {"format": 1})
    monkeypatch.setattr(claims, "recheck", lambda certificate: True)
    assert any(claims.outcome(claims.generated(seed), 0).startswith("wrong: proved") for seed in range(6))


def test_a_seed_fixes_its_claim():
    assert claims.generated(4) == claims.generated(4) != claims.generated(18)
