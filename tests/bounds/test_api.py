import json
import subprocess
import sys
from fractions import Fraction

import pytest
import sympy

import bounds

UNIT = "0 < delta < 1"


def test_a_refuted_claim_has_an_exact_counterexample_and_no_certificate():
    result = bounds.check("kl(1-delta, delta) >= log(1/(2.3*delta))", given=UNIT)
    delta = sympy.Rational(result.counterexample["delta"])
    assert result.verdict == "refuted" and result.certificate is None
    assert (1 - 2 * delta) * sympy.log((1 - delta) / delta) < sympy.log(10 / (23 * delta))
    assert result.reason.startswith("left ")


def test_a_certificate_survives_json_and_not_tampering():
    result = bounds.check("log(x) <= x - 1")
    assert (result.verdict, result.counterexample, result.conditions) == ("proved", None, ("x > 0",))
    stored = json.loads(json.dumps(result.certificate))
    assert bounds.recheck(stored) is True
    assert bounds.recheck(stored | {"claim": "log(x) <= x - 2"}) is False


@pytest.mark.parametrize("junk", [None, 3, "text", {}, [], {"format": 1, "certificates": []}, {1j: object()}])
def test_what_is_no_certificate_is_rejected(junk):
    assert bounds.recheck(junk) is False


def test_a_chain_is_as_good_as_its_weakest_link():
    proved = bounds.check("1 - 1/x <= log(x) <= x - 1")
    assert [step.verdict for step in proved.steps] == ["proved", "proved"]
    assert bounds.recheck(proved.certificate)
    refuted = bounds.check("x <= x^2 <= x^2 + sqrt(y - 5)")
    assert [step.verdict for step in refuted.steps] == ["refuted", "proved"]
    assert Fraction(refuted.counterexample["y"]) >= 5


def test_readings_that_agree_give_a_note():
    result = bounds.check("KL(1−δ, δ) ≥ ln(1/2.4δ)", given="0<δ<1")
    assert result.verdict == "proved"
    assert "2 readings" in result.notes[0]


def test_readings_that_disagree_are_unread():
    result = bounds.check("1/2x <= 1", given="x >= 3")
    assert result.verdict == "unread"
    assert "1/(2*x) <= 1 is proved" in result.reason and "is refuted" in result.reason


@pytest.mark.parametrize(
    ("claim", "given", "cause"),
    [
        (r"x <= \fraq{1}{2}", "", r"\frac"),
        ("x <= 1", "x >", ""),
        ("x + 1", "", "not a claim"),
        ("", "", ""),
        ("9^9^9^9 > x" + " + x" * 300_000, "", "limit"),
        ("E[X] <= 2", "X ~ Bernoulli(1.2)", "Bernoulli"),
    ],
    ids=["unknown command", "broken given", "no relation", "empty", "too long", "impossible parameter"],
)
def test_what_cannot_be_checked_is_unread_with_its_cause(claim, given, cause):
    result = bounds.check(claim, given=given)
    assert result.verdict == "unread"
    assert result.reason and cause in result.reason


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        ("pi ≈ 3.14", "proved"),
        ("exp(-10) ≈ 4.5e-5", "proved"),
        ("exp(-10) ≈ 4.5e-4", "refuted"),
        ("2^10 ≈ 1000", "unknown"),
        ("exp(x) ≈ 1 + x", "unknown"),
    ],
)
def test_a_rounded_number(claim, verdict):
    assert bounds.check(claim).verdict == verdict


def test_a_sympy_relation_brings_its_symbols_assumptions():
    x, y = sympy.Symbol("x", positive=True), sympy.Symbol("y")
    assert bounds.check(x + 1 / x >= 2).verdict == "proved"
    assert bounds.check(y + 1 / y >= 2).verdict == "refuted"
    assert bounds.check(y + 1 / y >= 2, given="y > 0").verdict == "proved"


def test_a_misused_argument_is_named():
    with pytest.raises(TypeError, match=r"sympy\.Eq"):
        bounds.check(sympy.Symbol("x") == 1)
    with pytest.raises(ValueError, match="timeout=0"):
        bounds.check("x <= x", timeout=0)
    with pytest.raises(TypeError, match="given="):
        bounds.check("x <= x", given=["x > 0"])


def test_parse_gives_sympy_or_a_read_error():
    read = bounds.parse(r"\frac{8\ln T}{\Delta_a^2}")
    symbols = {symbol.name: symbol for symbol in read.free_symbols}
    assert read == 8 * sympy.log(symbols["T"]) / symbols["Delta_a"] ** 2
    with pytest.raises(bounds.ReadError):
        bounds.parse(r"\frac{1}{")


def test_check_file_gives_steps_with_places(tmp_path):
    path = tmp_path / "homework.md"
    path.write_text("Let $a, b > 0$.\n\n$$\\sqrt{a+b} = \\sqrt{a} + \\sqrt{b}$$\n")
    document = bounds.check_file(path)
    assert [(step.line, step.verdict) for step in document.steps] == [(3, "refuted")]
    assert r"\sqrt{a + b}" in document._repr_markdown_()
    assert "missing.tex" in bounds.check_file(tmp_path / "missing.tex").error


def test_a_result_displays_as_mathematics():
    shown = bounds.check("x/2 <= x")._repr_markdown_()
    assert shown.startswith(r"**refuted**: $\frac{x}{2}")


def test_help_and_import_load_no_engine():
    code = "import sys, bounds, bounds.cli; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"sympy", "numpy", "flint", "lark", "rich", "pebble", "matplotlib"} & set(loaded.split())


def test_every_public_name_resolves():
    assert all(getattr(bounds, name) is not None for name in bounds.__all__)
    with pytest.raises(AttributeError):
        bounds.prove  # noqa: B018
