import json

import pytest
from click.testing import CliRunner

from bounds import entries
from bounds.cli import commands

ENTRY = """---
topic: 1. Tests
---
# A bound

Let $0 < p < 1$ and $B \\sim \\mathrm{Bernoulli}(p)$.

## Statement

<!-- bounds: expect proved -->
$$\\mathrm{Var}(B) \\le CONSTANT$$

<!-- bounds: figure A parabola; over p from 0 to 1; draw p*(1 - p) -->
"""


@pytest.fixture
def verify(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "catalogue").mkdir()
    for name, constant in (("right", "1/4"), ("wrong", "1/5")):
        (tmp_path / f"catalogue/{name}.md").write_text(ENTRY.replace("CONSTANT", constant))
    monkeypatch.setattr(entries, "catalogue", entries.Catalogue(tmp_path / "catalogue"))
    return lambda *args: CliRunner().invoke(commands, ["verify", *args], catch_exceptions=False)


def files(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_new_document_is_a_new_entry_and_a_surprise_fails(verify, tmp_path):
    assert verify("right").exit_code == 0
    page = (tmp_path / "reports/right.md").read_text(encoding="utf-8")
    assert "**Slack:**" in page and "**Also tested:**" in page and "figures/right-figure-1.svg" in page
    result = verify("wrong", "--json")
    (document,) = json.loads(result.stdout)["documents"]
    assert (result.exit_code, document["name"], document["verdict"]) == (1, "wrong", "refuted")
    index = (tmp_path / "reports/README.md").read_text(encoding="utf-8")
    assert "(right.md)" in index and "did not get the verdicts that they expect: wrong" in index


def test_the_files_depend_on_the_seed_and_not_on_the_jobs(verify, tmp_path):
    for out, *flags in (("a", "--jobs", "1"), ("b", "--jobs", "2"), ("c", "--seed", "1")):
        verify("--out", out, *flags)
    assert files(tmp_path / "a") == files(tmp_path / "b") != files(tmp_path / "c")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a", "b", "c", "catalogue"]


def test_a_readme_of_the_users_is_left_alone(verify, tmp_path):
    (tmp_path / "README.md").write_text("mine")
    result = verify("--out", ".")
    assert result.exit_code == 2 and "will not overwrite README.md" in result.stderr
    assert (tmp_path / "README.md").read_text() == "mine"
