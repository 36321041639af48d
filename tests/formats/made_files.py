"""Small Word, PDF and workbook files, built for one test at a time."""

import io
import zipfile
import zlib

import openpyxl

PNG = b"\x89PNG\r\n\x1a\n" + b"picture"
_WORD = 'xmlns:w="urn:w" xmlns:r="urn:r" xmlns:a="urn:a"'


def zipped(members, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def paragraph(text, style="", list_id=None, depth=0):
    numbering = f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{list_id}"/></w:numPr>'
    run = f"<w:r><w:rPr>{style}</w:rPr><w:t>{text}</w:t></w:r>"
    return f"<w:p><w:pPr>{numbering if list_id else ''}</w:pPr>{run}</w:p>"


def docx(*body, styles=""):
    """List 1 counts 1. and a) below it. Lists 2 and 3 each start again from A."""

    def level(depth, form, text):
        parts = f'<w:start w:val="1"/><w:numFmt w:val="{form}"/><w:lvlText w:val="{text}"/>'
        return f'<w:lvl w:ilvl="{depth}">{parts}</w:lvl>'

    kinds = [level(0, "decimal", "%1.") + level(1, "lowerLetter", "%2)")]
    kinds.append(level(0, "upperLetter", "%1."))
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride>'
    numbering = "".join(
        f'<w:abstractNum w:abstractNumId="{index}">{kind}</w:abstractNum>'
        for index, kind in enumerate(kinds)
    ) + "".join(
        f'<w:num w:numId="{number}"><w:abstractNumId w:val="{kind}"/>{restart * kind}</w:num>'
        for number, kind in ((1, 0), (2, 1), (3, 1))
    )
    document = f"<w:document {_WORD}><w:body>{''.join(body)}</w:body></w:document>"
    return zipped(
        {
            "word/document.xml": document,
            "word/numbering.xml": f"<w:numbering {_WORD}>{numbering}</w:numbering>",
            "word/_rels/document.xml.rels": '<all><one Id="p1" Target="media/1.png"/></all>',
            "word/styles.xml": f"<w:styles {_WORD}>{styles}</w:styles>",
            "word/media/1.png": PNG,
        }
    )


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()


def text_at(y, text, font="Plain", x=72):
    return f"BT /{font} 11 Tf {x} {y} Td ({text}) Tj ET\n"


def picture_at(y):
    return f"q 100 0 0 50 72 {y} cm /Red Do Q\n"


def pdf(*pages, page_extras="", trailer=""):
    """Each page is a string of `text_at` and `picture_at`, on paper 800 points high."""

    def stream(keys, data):
        return f"<<{keys}/Length {len(data)}>>\nstream\n".encode() + data + b"\nendstream"

    font = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica{}>>"
    fonts = f"/Font<</Plain {font.format('')}/Bold {font.format('-Bold')}>>"
    kids = " ".join(f"{4 + 2 * index} 0 R" for index in range(len(pages)))
    red = "/Subtype/Image/Width 1/Height 1/ColorSpace/DeviceRGB/BitsPerComponent 8"
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>".encode(),
        stream(red + "/Filter/FlateDecode", zlib.compress(b"\xff\0\0")),
    ]
    for content in pages:
        page = (
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents {len(objects) + 2} 0 R"
            f"/Resources<<{fonts}/XObject<</Red 3 0 R>>>>{page_extras}>>"
        )
        objects += [page.encode(), stream("", content.encode())]
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % entry for entry in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + f"trailer\n<</Root 1 0 R{trailer}>>\n%%EOF".encode()
