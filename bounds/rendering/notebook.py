"""Results as a Jupyter notebook shows them: Markdown, with the mathematics between dollars."""

from bounds.rendering.markdown import code, escape, table
from bounds.rendering.text import assignments, tally
from bounds.results import Document, Result
from symbolic.terms import Term
from symbolic.terms.latex import latex


def _math(term: Term) -> str:
    return f"${latex(term)}$"


def _claim(result: Result) -> str:
    return _math(result.read.statement) if result.read else code(result.text)


def _details(result: Result) -> list[str]:
    fails = f"fails at {code(assignments(result.counterexample))}" if result.counterexample else ""
    needs = [f"needs {code(fact)}" for fact in result.needs]
    return [line for line in (fails, escape(result.reason), *needs, *map(escape, result.notes)) if line]


def show_result(result: Result) -> str:
    given = [f"given {', '.join(map(_math, result.read.given))}"] if result.read and result.read.given else []
    links = [f"{step.verdict}: {_claim(step)}" for step in result.steps] if len(result.steps) > 1 else []
    lines = [f"- {line}" for line in (*given, *links, *_details(result))]
    return "\n".join([f"**{result.verdict}**: {_claim(result)}", "", *lines])


def show_latex(result: Result) -> str | None:
    return rf"$\text{{{result.verdict}: }} {latex(result.read.statement)}$" if result.read else None


def show_document(document: Document) -> str:
    heading = f"**{escape(document.path)}**: {escape(document.error or tally(document.counts) or 'no step')}"
    rows = [
        (
            f"cell {step.cell}, " * bool(step.cell) + str(step.line),
            f"**{step.verdict}**",
            _claim(step),
            "; ".join(_details(step)),
        )
        for step in document.steps
    ]
    problems = [f"- {escape(problem.message)}" for problem in document.problems]
    goals = [f"**{goal.outcome}**: {code(goal.claim)}. {escape(goal.reason)}" for goal in document.goals]
    return "\n\n".join(
        [heading, *problems, *goals, table(("line", "verdict", "step", "evidence"), rows) if rows else ""]
    )
