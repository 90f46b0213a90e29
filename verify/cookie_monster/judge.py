"""`verify`, for a certificate."""

from collections.abc import Mapping
from typing import NamedTuple

from ...models import Deal, InputError
from .certificate import Certificate, read_certificate, read_deal_of
from .checker import flaw_in


class Judgement(NamedTuple):
    """`certificate` is None when the document is not even of the right shape, and `flaw` is None when it is valid."""

    deal: Deal | None
    certificate: Certificate | None
    flaw: str | None


def judge(document: Mapping[str, object]) -> Judgement:
    deal = None
    try:
        deal = read_deal_of(document)
        certificate = read_certificate(document, deal)
    except InputError as error:
        return Judgement(deal, None, str(error))
    return Judgement(deal, certificate, flaw_in(certificate) or _alteration(document, certificate))


def _alteration(document: Mapping[str, object], certificate: Certificate) -> str | None:
    for key, value in certificate.to_json().items():
        if document.get(key) != value:
            return f'it was altered: its "{key}" does not fit the rest'
    return None
