"""Verdicts on the steps of a document, where most symbols are never declared.

`bounds.judging.judge.judge` is the part that runs in a worker; only it imports the engines.
"""

from bounds.judging.document import Run, check_document, claims_of, in_workers
from bounds.judging.task import Judgement, Task

__all__ = ["Judgement", "Run", "Task", "check_document", "claims_of", "in_workers"]
