"""The printable sheet. The layout is `sheet.typ`; a character reaches it as JSON data, never as markup."""

from resleeve.formats.pdf.render import PAPERS, Paper, render_pdf

__all__ = ["PAPERS", "Paper", "render_pdf"]
