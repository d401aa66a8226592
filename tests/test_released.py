"""What users stored with a release opens in this one. Add to tests/cases/released, and never change it."""

import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from bounds.certificates import proved_by
from bounds.cli import commands

RELEASES = sorted((Path(__file__).parent / "cases" / "released").iterdir())
pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


def test_its_certificates_prove_what_they_did(release):
    stored = json.loads((release / "certificates.json").read_text(encoding="utf-8"))
    claims = [str(claim.statement) for claim in proved_by(stored)]
    assert claims and claims == [certificate["claim"] for certificate in stored["certificates"]]


def test_its_sheet_and_decisions_still_apply(release, tmp_path):
    (tmp_path / "class").mkdir()
    (tmp_path / "class/ada_1_11_hw.md").write_text("# Misses\n$$(1-p)^n = 1 - np \\le e^{-np}$$")
    shutil.copy(release / "bounds.toml", tmp_path)
    decisions = shutil.copy(release / "decisions.toml", tmp_path)
    options = ["--out", str(tmp_path / "out"), "--decisions", decisions, "--no-cache"]
    result = CliRunner().invoke(commands, ["grade", str(tmp_path / "class"), *options])
    assert "Problem 2: 1 reached" in result.stdout
    assert "Fine to first order" in (tmp_path / "out/feedback/ada-1.md").read_text(encoding="utf-8")
