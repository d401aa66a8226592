"""The compiled library is what its text says, and each lemma that is no axiom has a proof."""

import json

import pytest

from bounds import lemmas as compiler
from symbolic import library
from symbolic.kernel.certificate import lemmas_cited
from symbolic.prove import find_proof

PROOFS = json.loads(compiler.PROOFS.read_text(encoding="utf-8"))
PROVED = [lemma for lemma in library.lemmas() if not lemma.is_axiom]


def test_the_terms_are_those_of_the_text():
    read = compiler.compiled([lemma for lemma, _ in compiler.stated()])
    assert read == library.COMPILED.read_text(encoding="utf-8"), "run `make library`"


@pytest.mark.parametrize("lemma", PROVED, ids=lambda lemma: lemma.name)
def test_a_lemma_follows_from_the_axioms_and_earlier_lemmas(lemma):
    assert compiler.is_proof_of(lemma, PROOFS[lemma.name])


def test_a_proof_serves_for_no_other_lemma():
    assert not compiler.is_proof_of(PROVED[0], PROOFS[PROVED[1].name])


def test_a_proof_cannot_cite_its_own_lemma():
    lemma = library.lemma_named("splitting")
    circular = compiler.certify(lemma.claim, find_proof(lemma.claim, 1, [lemma]))
    assert lemmas_cited(circular) == {lemma.name}
    assert not compiler.is_proof_of(lemma, circular)


def test_only_a_mean_is_concluded_to_be_finite():
    """The kernel asks that what stands inside it be defined, and a binder's body it would misread."""
    finite = [c for lemma in library.lemmas() for c in lemma.conclusions if "defined" in c.heads]
    assert finite and all(c.head == "defined" and c.args[0].head in ("E", "Var") for c in finite)
