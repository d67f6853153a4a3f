from itertools import groupby

import qrcode
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _


def qr_svg(text: str) -> SafeString:
    """An inline <svg>, to wrap in `.qr`: black on white in any theme, as cameras expect."""
    code = qrcode.QRCode(border=4)
    code.add_data(text)
    rows = code.get_matrix()
    strokes = []
    for y, row in enumerate(rows):
        x = 0
        for is_dark, run in groupby(row):
            length = len(list(run))
            if is_dark:
                strokes.append(f"M{x} {y}.5h{length}")
            x += length
    return format_html(
        '<svg role="img" aria-label="{label}" width="200" height="200"'
        ' viewBox="0 0 {size} {size}" shape-rendering="crispEdges">'
        '<rect width="{size}" height="{size}" fill="#fff"/><path stroke="#000" d="{path}"/></svg>',
        label=_("QR code of the link"),
        size=len(rows),
        path="".join(strokes),
    )
