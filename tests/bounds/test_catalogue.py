import json
import re
from pathlib import Path

import pytest
import sympy

import bounds
from bounds.certificates import proved_by
from bounds.entries import main_steps
from bounds.workers import settings_for

REPORTS = Path(__file__).parents[2] / "reports"
PROVED = """markov hoeffding gaussian-tail kl-lower-bound subgaussian union-bound fixed-design mills-ratio
gaussian-chernoff tail-sum kl-formulas maximal-inequality azuma-hoeffding hedge bretagnolle-huber
regret-decomposition ucb-regret minimax-regret sequential-test sample-complexity explore-then-commit
uniform-policy epsilon-greedy stopping-time divergence-decomposition data-processing
exp3 minimax-lower-bound"""


@pytest.mark.parametrize("name", bounds.catalogue)
def test_the_committed_verdicts_are_the_codes(name):
    """If this fails after a change that was meant, run `make verify` and commit reports/."""
    document = bounds.catalogue[name].document(settings_for(timeout=10, seed=0))
    assert [step for step in document.steps if not step.as_expected] == []
    assert not document.problems
    verdicts = [step.verdict for step in document.steps]
    assert verdicts == json.loads((REPORTS / ".bounds-index").read_text())["entries"][name]["steps"]
    assert verdicts.count("refuted") >= (15 if name == "slips" else 1), "each entry needs a wrong twin"
    if name in PROVED.split():
        assert {step.verdict for step in main_steps(document.steps)} == {"proved"}
    displays = bounds.catalogue[name].text.count("$$") // 2
    assert len(document.chains) + len(document.assumptions) == displays, "a formula was not checked"
    stored = json.loads((REPORTS / f"certificates/{name}.json").read_text())
    assert len(proved_by(stored)) == verdicts.count("proved")


@pytest.mark.parametrize("page", sorted(REPORTS.glob("*.md")), ids=lambda page: page.name)
def test_a_committed_page_renders_on_github(page):
    text = page.read_text(encoding="utf-8")
    assert r"\operatorname" not in text and "<!--" not in text and "$$" not in text
    assert not re.search(r"\\#\d", text), "a name that the kernel made up is shown"
    assert [link for link in re.findall(r"\]\(([\w./-]+)\)", text) if not (REPORTS / link).exists()] == []


def test_an_entry_gives_its_statement_without_checking_it():
    entry = bounds.catalogue["kl-lower-bound"]
    assert isinstance(entry.relation, sympy.GreaterThan)
    assert {symbol.name for symbol in entry.relation.free_symbols} == {"delta"}
    for entry in bounds.catalogue.values():
        assert entry.relation.free_symbols
        assert set(entry.uses) <= set(bounds.catalogue)
