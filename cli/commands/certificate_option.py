"""The option `--certificate`."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import TYPE_CHECKING

from .. import output
from ..destinations import write_file
from ..exit_codes import ExitCode

if TYPE_CHECKING:
    from ...models import Deal, Position, State
    from ...solvers import Solution


def check_certificate_option(
    path: str | None, readings: Mapping[str, str], goal: str = "draws", start: Deal | Position | State | None = None
) -> None:
    if path is not None:
        from ...verify.cookie_monster.certify import check_certifiable

        check_certifiable(readings, goal, start)


def write_certificate(path: str | None, solution: Solution | None, seconds: float, code: ExitCode) -> ExitCode:
    """Called after the result is printed. Returns the command's exit `code`, or "unknown" if there is no proof."""
    if path is None:
        return code
    from ...verify import NoCertificate, certify

    if solution is None or code == ExitCode.INTERRUPTED:
        output.tell(f"No certificate was written to {path}: the search did not finish.")
        return code
    try:
        certificate = certify(solution, seconds=seconds)
    except NoCertificate as why:
        output.tell(f"No certificate was written to {path}: {why}.")
        return ExitCode.UNKNOWN
    write_file(path, json.dumps(certificate.to_json(), indent=1) + "\n")
    output.tell(f"{path} certifies that {certificate.claim}.")
    return code
