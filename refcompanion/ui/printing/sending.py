"""Sends a handout to a printer or a file, through the system's dialogs."""

from functools import partial
from pathlib import Path

from attrs import evolve
from PySide6.QtPrintSupport import QAbstractPrintDialog, QPrintDialog, QPrinter, QPrinterInfo
from PySide6.QtWidgets import QFileDialog, QWidget

from refcompanion.classes import frozen
from refcompanion.errors import BadInput
from refcompanion.files import suffixed
from refcompanion.handouts.composing import Printout, Request, compose
from refcompanion.handouts.options import Options
from refcompanion.handouts.output import PAGE_SIZES, page_layout, paint_pages, write_pdf
from refcompanion.handouts.web_page import write_html
from refcompanion.progress import Cancelled
from refcompanion.text import count, words
from refcompanion.ui import settings
from refcompanion.ui.widgets.progress import patiently

_FOLDER = "print-folder"
_KINDS = {".pdf": "PDF (*.pdf)", ".html": "Web page (*.html)"}
Duplex = QPrinter.DuplexMode


@frozen
class Sent:
    news: str
    warnings: list[str]
    whole: bool = True


def laid_out(parent: QWidget, request: Request) -> Printout:
    return patiently(parent, "Laying out the pages…", partial(compose, request))


def _save_pdf(parent: QWidget, request: Request, path: Path) -> list[str]:
    printout = laid_out(parent, request)
    title = f"Saving {count(len(printout.pages), 'page')}…"
    return patiently(parent, title, partial(write_pdf, printout, path))


def to_file(parent: QWidget, request: Request, suffix: str, detail: str) -> Sent | None:
    """`detail` ends the suggested name. None if the user thought better of it."""
    folder = Path(settings.get(_FOLDER, str(Path.home())))
    start = folder / ("-".join(words(f"{request.title} {detail}"))[:80] + suffix)
    name, _ = QFileDialog.getSaveFileName(parent, "Save the handout", str(start), _KINDS[suffix])
    if not name:
        return None
    path = Path(name)
    if path.suffix.lower() != suffix:
        path = suffixed(path, suffix)
    warnings = []
    if suffix == ".pdf":
        warnings = _save_pdf(parent, request, path)
    else:
        patiently(parent, "Saving the web page…", partial(write_html, request, path))
    settings.put(_FOLDER, str(path.parent))
    return Sent(f"Saved {path}", warnings)


def to_printer(parent: QWidget, request: Request) -> Sent | None:
    """None if the user thought better of it."""
    if not QPrinterInfo.availablePrinterNames():
        raise BadInput(
            "No printer is set up on this computer. Add one in the system's settings, "
            "or save a PDF and print that elsewhere."
        )
    printer = _printer_for(parent, request)
    dialog = QPrintDialog(printer, parent)
    # A range of pages could put one player's sheet on the back of another's.
    dialog.setOption(QAbstractPrintDialog.PrintDialogOption.PrintPageRange, False)
    if not dialog.exec():
        return None
    if name := printer.outputFileName():
        return Sent(f"Saved {name}", _save_pdf(parent, request, Path(name)))
    printout = laid_out(parent, evolve(request, options=_as_set_on(printer, request.options)))
    pages, warnings = count(len(printout.pages), "page"), []
    paint = partial(paint_pages, printer, printout.options.paper, printout.pages)
    try:
        for _ in range(1 if printer.supportsMultipleCopies() else printer.copyCount()):
            warnings = patiently(parent, f"Printing {pages}…", paint)
    except Cancelled:
        # Not every system can take back the pages that it has been given.
        return Sent(
            "Cancelled. If the first pages still print, stop them at the printer.", [], False
        )
    if printer.printerState() == QPrinter.PrinterState.Error:
        raise BadInput(f"{printer.printerName()} reported an error. Check it, or save a PDF.")
    return Sent(f"Sent {pages} to {printer.printerName()}.", [*printout.warnings, *warnings])


def _printer_for(parent: QWidget, request: Request) -> QPrinter:
    options = request.options
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(request.title)
    printer.setFullPage(True)
    printer.setPageLayout(page_layout(options.paper))
    if laid_out(parent, evolve(request, options=evolve(options, one_sided=True))).two_sided:
        printer.setDuplex(
            Duplex.DuplexLongSide if options.flip == "long" else Duplex.DuplexShortSide
        )
    elif request.handout.pieces:
        printer.setDuplex(Duplex.DuplexNone)
    return printer


def _as_set_on(printer: QPrinter, options: Options) -> Options:
    """What was chosen in the system's dialog comes last, and so decides."""
    size, duplex = printer.pageLayout().pageSize().id(), printer.duplex()
    paper = next((paper for paper, known in PAGE_SIZES.items() if known == size), options.paper)
    if duplex == Duplex.DuplexNone:
        return evolve(options, paper=paper, one_sided=True)
    short = duplex == Duplex.DuplexShortSide
    return evolve(options, paper=paper, one_sided=False, flip="short" if short else "long")
