"""`pytest --bounds` collects documents, with a test for each step.

pytest loads this file at every start, so it imports the checker only when it is asked to.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from bounds.results import Step


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("bounds")
    group.addoption("--bounds", action="store_true", help="check the derivations in documents")
    group.addoption("--bounds-strict", action="store_true", help="also fail the steps that stay undecided")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if not (parent.config.getoption("bounds") or parent.config.getoption("bounds_strict")):
        return None
    from bounds.reading.sources import SUFFIXES

    if file_path.suffix.lower() not in SUFFIXES or file_path.name.startswith("requirements"):
        return None
    return DocumentFile.from_parent(parent, path=file_path)


class DocumentFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        from bounds.api import settings_for
        from bounds.cli.failure import explain
        from bounds.grading.checking import check_source
        from bounds.project import find_project, load_project
        from bounds.reading.sources import read_source

        try:
            project = load_project(find_project(self.path.parent))
            source = read_source(self.path, macros=project.macros)
        except ValueError as error:
            yield Fault.from_parent(self, name="read", message=explain(error))
            return
        for number, problem in enumerate([each for each in source.problems if each.loses_text], 1):
            yield Fault.from_parent(self, name=f"read-{number}", message=str(problem))
        document = check_source(source, project, settings_for(project.timeout or 10, project.seed or 0))
        seen: Counter[str] = Counter()
        for step in document.steps:
            file = f"{Path(step.place.path).name}-" * (step.place.path != document.path)
            name = f"{file}{f'cell{step.cell}-' * bool(step.cell)}line{step.line}"
            seen[name] += 1
            yield StepItem.from_parent(self, name=name + f"-{seen[name]}" * (seen[name] > 1), step=step)


class Fault(pytest.Item):
    def __init__(self, *, message: str, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.message = message

    def runtest(self) -> None:
        pytest.fail(self.message, pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"{self.path.name} cannot be read whole"


class StepItem(pytest.Item):
    def __init__(self, *, step: Step, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.step = step

    def runtest(self) -> None:
        from bounds.rendering.step_text import step_text
        from bounds.results import MISTAKES

        step = self.step
        if step.as_expected:
            return
        if step.expected or step.verdict in MISTAKES or self.config.getoption("bounds_strict"):
            pytest.fail(
                step_text(step) + f"\n  expected    {step.expected}" * bool(step.expected), pytrace=False
            )
        raise pytest.skip.Exception(f"{step.verdict}: {step.reason}", _use_item_location=True)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.step.line - 1, f"{self.path.name}, {self.name}"
