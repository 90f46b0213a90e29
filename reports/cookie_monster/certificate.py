"""The verdict on a certificate, with its argument in words."""

from collections.abc import Iterator

from rich.console import group

from ...verify import Certificate, Verification
from ...verify.cookie_monster.certificate import Counting
from ..text.deal import zone_lines
from ..text.prose import BAD, GOOD, Paragraph, counted


@group()
def verification(result: Verification) -> Iterator[Paragraph]:
    if result.deal:
        yield from zone_lines(result.deal)
    if result.valid and result.certificate:
        yield from map(Paragraph, _argument(result.certificate))
        yield Paragraph(f"Valid: {result.claim}.", style=GOOD)
    else:
        yield Paragraph(f"Not valid as a certificate: {result.reason}.", style=BAD)


def _argument(certificate: Certificate) -> Iterator[str]:
    argument, draws = certificate.argument, counted(certificate.draws_ruled_out, "draw")
    if not certificate.draws_ruled_out:
        yield "Every game takes a draw, for its first monster."
    elif isinstance(argument, Counting):
        cookies = counted(len(certificate.deal["row"]), "cookie")
        counts = ", ".join(map(str, argument.most_eaten))
        yield f"Of the {cookies}, the most that can be eaten by each of the first {draws}: {counts}."
    else:
        yield f"Within {draws}, play stays among {counted(len(argument.positions), 'position')}, and no move wins."
    if certificate.bound is None:
        yield "One more draw would take the last card of the stock, which loses."
    elif certificate.line:
        yield f"Its line wins in {counted(certificate.bound, 'draw')}."
