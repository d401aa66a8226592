"""`bounds recheck`."""

import json
from pathlib import Path
from typing import Any

import click

from bounds.cli import options
from bounds.cli.failure import Failure


@click.command()
@click.argument(
    "paths", metavar="CERTIFICATE...", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path)
)
@options.as_json
def recheck(paths: tuple[Path, ...], as_json: bool) -> None:
    """Replay saved proofs with the kernel alone.

    A folder stands for the .json files in it. Exits with 0 if every certificate is accepted, else 1.
    """
    from bounds.rendering.terminal import print_json, show_replay

    files = [file for path in paths for file in (sorted(path.rglob("*.json")) if path.is_dir() else [path])]
    if not files:
        raise Failure(f"there is no certificate (.json) in {paths[0]}")
    replays = []
    for file in files:
        replays.append(_replay(file))
        if not as_json:
            show_replay(str(file), replays[-1]["claims"], replays[-1]["reason"])
    if as_json:
        print_json(certificates=replays)
    raise SystemExit(0 if all(replay["accepted"] for replay in replays) else 1)


def _replay(file: Path) -> dict[str, Any]:
    from bounds.certificates import proved_by
    from bounds.workers import Stopped
    from symbolic.evidence import InputError

    claims, reason = [], None
    try:
        claims = proved_by(json.loads(file.read_bytes()))
    except (InputError, Stopped) as error:
        reason = str(error)
    except (ValueError, RecursionError) as error:
        reason = f"it is not JSON ({error})"
    return {"path": str(file), "accepted": reason is None, "claims": list(map(str, claims)), "reason": reason}
