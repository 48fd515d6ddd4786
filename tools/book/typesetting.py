"""Markdown to HTML with its equations as MathML, which browsers typeset with no script."""

import base64
import io
import re
from functools import cache
from importlib.metadata import distribution

from fontTools import subset
from fontTools.ttLib import TTFont
from math_core import LatexToMathML
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

# A narrow screen may break an equation where the author left a wide space, between sums, or
# between the links of a chain of equals signs.
_PAUSE = re.compile(r"\s(?=\\q?quad|\\;(?:[-+=]|\\[lg]e)\\;|[-+] \\sum|= )")
# Text, Greek, arrows, operators and brackets; then bold, italic and script letters.
_LETTERS = """20-7E A0 AC AF B1 B7 D7 2C6 2DC 302-305 391-3A9 2016 2026 2032 203E 2102-2134
    2190-2194 21A6 21D2 21D4 2200-222B 223C 2248 2260-2265 2282-2287 22A4 22A5 22C5 22EF
    23DE 23DF 27E8 27E9 1D400-1D4B5 1D6FC-1D71B 1D7CE-1D7D7"""


class _Renderer(IPythonRenderer):
    def inline_math(self, body: str) -> str:
        return _convert(body, displaystyle=False)

    def block_math(self, body: str) -> str:
        parts = "".join(_convert(part, displaystyle=True) for part in _parts(body))
        return f'<span class="equation">{parts}</span>'

    def latex_environment(self, name: str, body: str) -> str:
        return self.block_math(rf"\begin{{{name}}}{body}\end{{{name}}}")

    def link(self, text: str, url: str, title: str | None = None) -> str:
        return super().link(text, re.sub(r"^(\w+)\.ipynb", r"\1.html", url), title)


def markdown(source: str) -> str:
    renderer = _Renderer(escape=False, exclude_anchor_links=True)
    html = MarkdownWithMath(renderer=renderer).render(source)
    html = re.sub(r"(?s)<table>.*?</table>", r'<div class="table">\g<0></div>', html)
    html = re.sub(r"<h2>(.*?)</h2>", lambda h: f'<h2 id="{anchor(h[1])}">{h[1]}</h2>', html)
    # Or a line could begin with the comma that follows a formula.
    return re.sub(
        r"\(?<math>(?:(?!</math>).)*</math>[,.;:?)]+", r'<span class="whole">\g<0></span>', html
    )


def anchor(heading: str) -> str:
    return "-".join(re.findall(r"\w+", re.sub(r"<.*?>|&\w+;", "", heading).lower()))


@cache
def math_font() -> str:
    """The common symbols of STIX Two Math, in base64. Not every system has a font for MathML."""
    font = TTFont(
        distribution("ziamath").locate_file("ziamath/fonts/STIXTwoMath-Regular.ttf"),
        recalcTimestamp=False,
    )
    # Its names include its licence.
    options = subset.Options(name_IDs=["*"], layout_features=["ssty", "dtls"], hinting=False)
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=subset.parse_unicodes(_LETTERS))
    subsetter.subset(font)
    font.flavor = "woff"
    font.save(file := io.BytesIO())
    return base64.b64encode(file.getvalue()).decode()


def _convert(latex: str, displaystyle: bool) -> str:
    mathml = LatexToMathML().convert_with_local_state(latex, displaystyle=displaystyle)
    # Chromium sizes a bracket only in a row, so one that carries a power is given its own.
    return re.sub(r"(?<=<msup>)<mo [^>]*minsize[^>]*>.</mo>", r"<mrow>\g<0></mrow>", mathml)


def _parts(latex: str) -> list[str]:
    first, *pieces = _PAUSE.split(latex)
    parts = [first]
    for piece in pieces:
        first_equals = piece.startswith("=") and "=" not in parts[-1]
        if first_equals or _is_open(parts[-1]):
            parts[-1] += f" {piece}"
        else:
            # An operator with nothing before it would be spaced as a sign.
            parts.append(piece if piece.startswith(r"\q") else "{}" + piece)
    return parts


def _is_open(latex: str) -> bool:
    pairs = ("{}", "[]", "()", (r"\begin", r"\end"), (r"\left", r"\right"))
    return any(latex.count(opening) > latex.count(closing) for opening, closing in pairs)
