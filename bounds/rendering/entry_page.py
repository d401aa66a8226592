"""An entry's page: its own prose, with the verdict and the evidence under each formula."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bounds.entries import Catalogue, Entry, main_steps
from bounds.rendering import markdown as md
from bounds.rendering.text import counted
from bounds.results import Document, Explanation, Step, weakest
from symbolic.evidence import Verdict

_PIECES = re.compile(
    r"\A---\n.*?^---\n|^# [^\n]*"
    r"|<!--\s*bounds:\s*(?P<directive>\w+).*?-->"
    r"|\$\$(?P<display>.+?)\$\$"
    r"|\$(?P<inline>[^$]+)\$",
    re.DOTALL | re.MULTILINE,
)


@dataclass(frozen=True)
class EntryPage:
    entry: Entry
    document: Document
    explanations: Sequence[Explanation]
    pictures: Mapping[int, str]  # the path of a step's picture, by the step's index
    figures: Sequence[str]  # Markdown for each `figure` directive, in order
    command: str
    seed: int

    def render(self, catalogue: Catalogue) -> str:
        figures = iter(self.figures)

        def piece(found: re.Match[str]) -> str:
            if found["inline"]:
                return f"$`{' '.join(found['inline'].split())}`$"
            if found["display"]:
                first = self.entry.text.count("\n", 0, found.start()) + 1
                lines = range(first, first + found[0].count("\n") + 1)
                return f"\n{md.fence(found['display'].strip(), 'math')}\n\n{self._under(lines)}\n"
            return f"\n{next(figures)}\n" if found["directive"] == "figure" else ""

        text = md.page(
            f"# {self.entry.title}",
            self._verdict(),
            self._neighbours(catalogue),
            _PIECES.sub(piece, self.entry.text).strip(),
            "## What is proved, supported and assumed",
            self._ledger(),
            "## Reproduce",
            md.fence(self.command, "sh"),
        )
        return re.sub(r"\n{3,}", "\n\n", text) + "\n"

    def _verdict(self) -> str:
        verdict = weakest(step.verdict for step in main_steps(self.document.steps))
        meanings = {
            Verdict.PROVED: "The kernel accepted a proof of the statement, on its whole domain.",
            Verdict.SUPPORTED: "The statement survived simulation. That is evidence, and not a proof.",
            Verdict.REFUTED: "For each false claim, the checker found and confirmed a counterexample.",
        }
        surprises = [step.line for step in self.document.steps if not step.as_expected]
        warning = f" **{counted(len(surprises), 'step')} did not get the expected verdict.**" * bool(
            surprises
        )
        return f"{md.verdict(verdict)}. {meanings.get(verdict, '')}{warning}"

    def _neighbours(self, catalogue: Catalogue) -> str:
        def links(names: Sequence[str]) -> str:
            return ", ".join(f"[{catalogue[name].title}]({name}.md)" for name in names)

        users = [name for name, entry in catalogue.items() if self.entry.name in entry.uses]
        parts = [("Rests on", self.entry.uses), ("Used by", users)]
        return " · ".join(
            ["[Index](README.md)", *[f"{label}: {links(names)}" for label, names in parts if names]]
        )

    def _under(self, lines: range) -> str:
        """What is said under the displayed formula on these lines."""
        assumed = [each.name for each in self.document.assumptions if each.place.line in lines]
        if assumed:
            return f"> 📌 **assumed**: {md.escape(assumed[0])}. It is taken as known, and not checked."
        here = [(index, step) for index, step in enumerate(self.document.steps) if step.line in lines]
        if not here:
            return ""
        steps = [step for _, step in here]
        featured = any(_is_featured(step) for step in steps)
        parts = []
        for number, (index, step) in enumerate(here, 1):
            label = f"Step {number}: {md.verdict(step.verdict)}" * (len(here) > 1)
            explanation = self.explanations[index]
            picture = self.pictures.get(index)
            parts += [
                label,
                md.evidence(step, explanation, fold_proof=featured),
                md.image(f"The claim on line {step.line}, drawn", picture) if picture else "",
                md.reproduction(step, self.seed) if featured else "",
            ]
        details = md.page(*parts)
        return md.page(f"> {_headline(steps)}", details if featured else md.folded("Evidence", details))

    def _ledger(self) -> str:
        steps = self.document.steps
        counts = Counter(step.verdict for step in steps)
        supported = [s.read for s in steps if s.read and s.verdict == Verdict.SUPPORTED and not s.assumes]
        certificates = f"[certificates](certificates/{self.entry.name}.json)"
        proved = f"{counted(counts[Verdict.PROVED], 'step')}, with {certificates}"
        assumed = [
            f"{md.escape(each.name)}, for {counted(sum(each.name in step.assumes for step in steps), 'step')}"
            for each in self.document.assumptions
        ]
        lines = [
            f"- **Proved:** {proved if counts[Verdict.PROVED] else 'nothing'}.",
            f"- **Supported, not proved:** {counted(len(supported), 'step') if supported else 'nothing'}.",
            *[f"  - {md.math(claim.statement)}" for claim in supported],
            f"- **Assumed:** {'; '.join(assumed) or 'nothing beyond the stated hypotheses'}.",
            f"- **Refuted:** {counted(counts[Verdict.REFUTED], 'false claim')}.",
            "- **Not checked:** the words that join one formula to the next.",
        ]
        return "\n".join(lines)


def _is_featured(step: Step) -> bool:
    """Steps with a stated expectation, and surprises, show their evidence; the others fold it."""
    return step.expected is not None or not (step.verdict == Verdict.PROVED or step.assumes)


def _headline(steps: Sequence[Step]) -> str:
    verdicts = [step.verdict for step in steps]
    if len(set(verdicts)) > 1:
        said = "; ".join(f"step {number} {md.verdict(each)}" for number, each in enumerate(verdicts, 1))
    else:
        said = md.verdict(verdicts[0]) + {1: "", 2: ", both steps"}.get(
            len(steps), f", all {len(steps)} steps"
        )
    assumed = dict.fromkeys(name for step in steps for name in step.assumes)
    said += f", assuming {md.escape(', '.join(assumed))}" * bool(assumed)
    if not all(step.as_expected for step in steps):
        return f"{said}. **This was not expected.**"
    return said + ", as it should be" * (Verdict.REFUTED in verdicts)
