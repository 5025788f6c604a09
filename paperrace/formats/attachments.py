"""The files that ride inside a PDF."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from paperrace.errors import PaperraceError
from paperrace.file import File


class Attachments(NamedTuple):
    """What an open PDF holds. A file is unpacked only when it is read."""

    title: str  # the PDF's
    names: list[str]
    read: Callable[[str], bytes]


def is_pdf(file: File) -> bool:
    return b"%PDF-" in file.data[:1024].partition(b"{")[0]


@contextmanager
def attachments_of(file: File) -> Iterator[Attachments]:
    """Open a PDF, and give its attachments."""
    import pypdfium2  # here, since only PDFs need it and it is slow to load

    try:
        with pypdfium2.PdfDocument(file.data) as pdf:
            attached = map(pdf.get_attachment, range(pdf.count_attachments()))
            by_name = {attachment.get_name(): attachment for attachment in attached}
            title = pdf.get_metadata_value("Title")
            yield Attachments(title, list(by_name), lambda name: bytes(by_name[name].get_data()))
    except pypdfium2.PdfiumError:
        raise PaperraceError.of("source.damaged", file=file.name) from None
