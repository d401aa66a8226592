import re

import pytest

from bounds.reading.pdf.document import transcribe
from tests.bounds.reading.pdf.typesetting import by_latex, by_typst

FILLER = "This sentence is here to fill the line with running text, and to show where its margins lie. "


def markdown_of(path):
    with path.open("rb") as file:
        return transcribe(file).markdown


def squeezed(text):
    return re.sub(r"\s|\\,", "", text)


def coefficients(markdown):
    """Those of the rows of each display."""
    displays = re.findall(r"\$\$(.*?)\$\$", markdown, re.DOTALL)
    return [[int(number) for number in re.findall(r"\\le (\d+)x", display)] for display in displays]


def test_a_chain_goes_on_through_columns_and_pages_in_typst(tmp_path):
    rows = r" \ ".join(f"&<= {n} x" for n in range(2, 50))
    source = f"""#set page(columns: 2, height: 8cm, numbering: "1", header: [Ann Lee #h(1fr) Homework])
        #show math.equation: set block(breakable: true)
        {FILLER}#footnote[A note.] {FILLER} $ x {rows} $"""
    markdown = markdown_of(by_typst(source, tmp_path))
    assert coefficients(markdown) == [list(range(2, 50))]
    assert ("Ann Lee" in markdown, "> A note." in markdown) == (False, True)


def test_a_chain_goes_on_through_columns_and_pages_in_latex(tmp_path):
    rows = r" \\ ".join(rf"&\le {n} x" for n in range(2, 120))
    body = rf"{FILLER}\footnote{{A note.}} {FILLER} \begin{{align}} x {rows} \end{{align}}"
    markdown = markdown_of(by_latex("pdflatex", body, tmp_path, "twocolumn"))
    assert coefficients(markdown) == [list(range(2, 120))]
    assert (r"\tag{118}" in markdown, "> A note." in markdown, "unreadable" in markdown) == (
        True,
        True,
        False,
    )


SPECIAL = {
    r"\[ \sqrt[n+1]{x} + y^2\sqrt{z} \]": r"$$\sqrt[n+1]{x} + y^{2}\sqrt{z}$$",
    r"\[ \sum_{\substack{i<n \\ i \ne j}} a_i \]": r"$$\sum_{\substack{i<n \\ i \ne j}} a_{i}$$",
    r"\[ \boxed{a \le \overline{x+y}} \tag{7} \]": r"$$a \le \overline{x+y} \tag{7}$$",
    r"\[ a \le b \text{ (by symmetry)} \]": r"$$a \le b \quad (\text{by symmetry})$$",
    r"\[ f = \begin{cases} 1 & \text{if } x>0 \\ 0 & \text{otherwise} \end{cases} \]": (
        r"$$f = \begin{cases} 1 & \text{if } x>0 \\ 0 & \text{otherwise} \end{cases}$$"
    ),
    r"\[ \begin{pmatrix} a \\ b \end{pmatrix} \ne \binom{a}{b} \]": (
        r"$$\begin{pmatrix} a \\ b \end{pmatrix} \ne \binom{a}{b}$$"
    ),
    r"\[ \bigg\| x \bigg\|_2^2 \le \bigg\| y \bigg\|_2^2 \]": r"$$\|x\|_{2}^{2} \le \|y\|_{2}^{2}$$",
    r"\[ a = \mathbf{70} + \mathbf{1}\{x > 0\} \]": r"$$a = 70 + \mathbf{1}\{x > 0\}$$",
    r"\[ a \cdot \cdots \cdot b \notin A \]": r"$$a \cdot \cdots \cdot b \notin A$$",
    r"\begin{align*} a &= b, \text{ since the events are all independent of one another, as we saw} \\"
    r"&\le c \end{align*}": r"$$\begin{aligned} a &= b,",
    r"\[ a = b \mod p \]": r"$$a = b \mod p$$",
    r"so $a = (b + c) \bmod 2$ is": r"so $a = (b + c) \mod 2$ is",
    r"\[ W_{\text{M/M/1}} \le W_{1/2} \]": r"$$W_{\text{M/M/1}} \le W_{1/2}$$",
    r"\[ a = \mathop{E}_{x \sim D}[x] + \mathop{P}(A) \]": r"$$a = E_{x \sim D}[x] + P(A)$$",
    r"\[ L_{D^+}(h) \le L_{S_j^i} \]": r"$$L_{D^{+}}(h) \le L_{S_{j}^{i}}$$",
    r"\begin{itemize} \item[8.2] $x \ge y$. \end{itemize}": r"8.2 $x \ge y$.",
    r"so $\Theta$ is": r"so $\Theta$ is",
    r"\[ a \implies f'(x) \]": r"$$a \implies f'(x)$$",
    r"so $m > \frac1c \log \frac1d$, $P(\text{no error}) = 1$ (if $c<1$).": (
        r"so $m > \frac{1}{c} \log \frac{1}{d}$, $P(\text{no error}) = 1$ (if $c<1$)."
    ),
    r"By H\"older, the $i$-th is $\mathrm{Var}(X)$.": r"By Hölder, the $i$-th is $\mathrm{Var}(X)$.",
}
SPOILT = [
    r"\[ a \le b + \rlap{\rule[0.5ex]{0.6em}{0.4pt}}c \]",
    r"\[ a \le b \heartsuit c \]",
    r"\[ a \le {x^a}^b \]",
    r"\[ a \le b + \raisebox{4pt}{$c$} \]",
    r"\[ a \le 1\!\!1 \]",
    r"so $a \le b$\footnote{A note.} and",
]


@pytest.fixture(scope="module")
def paragraphs(tmp_path_factory):
    body = "".join(f"{FILLER * 2} Start {text} Stop.\n\n" for text in (*SPECIAL, *SPOILT))
    markdown = markdown_of(by_latex("pdflatex", body, tmp_path_factory.mktemp("pdf")))
    return dict(zip((*SPECIAL, *SPOILT), re.findall("Start(.*?)Stop", markdown, re.DOTALL), strict=True))


@pytest.mark.parametrize("typed", SPECIAL)
def test_what_needs_its_own_handling(paragraphs, typed):
    assert squeezed(paragraphs[typed]).startswith(squeezed(SPECIAL[typed]))


def test_letters_do_not_spell_words_by_chance(tmp_path):
    assert markdown_of(by_typst("$M_X (a t) < x i$", tmp_path)).split("\n")[1] == "M_{X}(a t) < x i"


@pytest.mark.parametrize("typed", SPOILT)
def test_what_is_left_over_makes_a_side_unreadable(paragraphs, typed):
    assert r"\unreadable" in paragraphs[typed].partition(r"\le")[2]


def test_text_that_cannot_be_seen_is_not_read(tmp_path):
    source = "Seen: $a < b$. #text(fill: white)[Hidden: $c < d$.] #box(fill: black, text(fill: white)[Title])"
    assert squeezed(markdown_of(by_typst(source, tmp_path))) == "Seen:$a<b$.Title"


def test_a_short_line_under_a_heading_is_no_part_of_it(tmp_path):
    source = "= Problem 4\n\nLet $u = sqrt(A)$ and $v = sqrt(L)$.\n"
    assert "unreadable" not in markdown_of(by_typst(source, tmp_path))
