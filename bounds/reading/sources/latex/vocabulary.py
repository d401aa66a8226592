"""What LaTeX's own commands and environments mean to a reader of derivations."""

from bounds.reading.formula.syntax.spellings import TEXT_FONTS


def _commands(names: str) -> frozenset[str]:
    return frozenset(f"\\{name}" for name in names.split())


def _words(names: str) -> frozenset[str]:
    return frozenset(names.split())


DISPLAYS = _words(
    "equation align alignat flalign eqnarray gather multline displaymath dmath IEEEeqnarray empheq"
)
# They belong inside a display, but Markdown renders them alone and students leave them so.
INNER_DISPLAYS = _words("aligned split gathered alignedat")
COLUMN_COUNTED = _words("alignat IEEEeqnarray empheq")
LISTS = _words("enumerate itemize description compactitem compactenum inparaenum questions parts subparts")
STATEMENTS = {
    **{
        name: name
        for name in _words(
            "theorem lemma proposition corollary claim fact conjecture definition assumption example remark "
            "note proof solution answer problem exercise question algorithm"
        )
    },
    "thm": "theorem", "lem": "lemma", "prp": "proposition", "prop": "proposition", "cor": "corollary",
    "cnj": "conjecture", "def": "definition", "defn": "definition", "exm": "example", "rem": "remark",
    "exr": "exercise", "sol": "solution", "soln": "solution", "prob": "problem", "algorithmic": "algorithm",
    "quote": "quote", "quotation": "quote", "tabular": "table",
    "tabularx": "table", "longtable": "table",
}  # fmt: skip
# How many required arguments an environment takes that are not its text.
ENVIRONMENT_ARGUMENTS = {
    "tabular": 1, "tabularx": 2, "longtable": 1, "minipage": 1, "multicols": 1, "wrapfigure": 2,
    "subfigure": 1, "thebibliography": 1, "spacing": 1, "list": 2, "adjustwidth": 2,
}  # fmt: skip

HEADINGS = {
    r"\chapter": 1, r"\section": 1, r"\subsection": 2, r"\subsubsection": 3, r"\paragraph": 4,
    r"\subparagraph": 5, r"\frametitle": 2,
}  # fmt: skip
# Course templates define these in a class file that a submission seldom includes.
PROBLEM_HEADINGS = _commands("problem exercise question Problem Exercise Question")
ITEMS = _commands("item question part subpart")
PARAGRAPH_ENDS = _commands("par newpage clearpage bigskip medskip smallskip maketitle hrule")
REFERENCES = _commands("ref eqref cref Cref autoref pageref")
CITATIONS = _commands("cite citep citet parencite textcite")
# How many required arguments a command takes that are no part of the text.
SILENT_ARGUMENTS = {
    **dict.fromkeys(_commands("vspace hspace includegraphics color textcolor colorbox index"), 1),
    **dict.fromkeys(_commands("title author date thanks pagestyle thispagestyle bibliography"), 1),
    **dict.fromkeys(_commands("bibliographystyle graphicspath hypersetup lstset geometry linespread"), 1),
    **dict.fromkeys(_commands("lhead chead rhead lfoot cfoot rfoot fancyhead fancyhf theoremstyle"), 1),
    **dict.fromkeys(_commands("lstinputlisting todo lean uses proves phantom pagenumbering sout"), 1),
    **dict.fromkeys(_commands("setlength addtolength rule fontsize numberwithin resizebox"), 2),
    **dict.fromkeys(_commands("fcolorbox multicolumn inputminted"), 2),
    **dict.fromkeys(_commands("parbox scalebox raisebox"), 1),
    **dict.fromkeys(_commands("definecolor addcontentsline"), 3),
}
SYMBOLS = {
    "\\\\": "\n", r"\newline": "\n", "~": " ", "&": " ", r"\ ": " ", "\\\n": " ", r"\,": " ", r"\;": " ",
    r"\quad": " ", r"\qquad": " ", r"\hfill": " ", r"\%": "%", r"\$": "$", r"\&": "&", r"\#": "#",
    r"\_": "_", r"\{": "{", r"\}": "}", r"\dots": "...", r"\ldots": "...", r"\S": "§", r"\ss": "ß",
    r"\o": "ø", r"\l": "ł", r"\i": "i", r"\ae": "æ", r"\aa": "å", r"\LaTeX": "LaTeX",
}  # fmt: skip
ACCENTS = {
    "\\'": "\u0301", "\\`": "\u0300", r"\^": "\u0302", '\\"': "\u0308", r"\~": "\u0303", r"\c": "\u0327",
    r"\v": "\u030c", r"\H": "\u030b",
}  # fmt: skip

# Inside a formula their argument is text, in which a dollar opens another formula.
TEXT_COMMANDS = _commands(
    f"{' '.join(TEXT_FONTS)} fbox intertext shortintertext tag footnote parbox textcolor"
)
# TeX takes their arguments before it expands them, so \frac\a\b needs braces once \a is expanded.
ARGUMENT_COUNTS = {
    **dict.fromkeys(_commands("frac dfrac tfrac cfrac nicefrac binom dbinom tbinom"), 2),
    **dict.fromkeys(_commands("sqrt hat widehat bar overline tilde widetilde"), 1),
}
# Redefining these changes only how they look.
PROTECTED = (
    _commands(r"left right frac sqrt [ ] ( ) \ item par label tag footnote emph text textbf maketitle")
    | _commands("hat bar tilde widehat widetilde overline sum prod int begin end eqref ref cite")
    | frozenset(HEADINGS)
)
GREEK = _words(
    "alpha beta gamma delta epsilon varepsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau "
    "phi varphi chi psi omega Gamma Delta Theta Lambda Sigma Phi Psi Omega"
)
# Typed outside a formula by mistake, they are still kept, so that a hypothesis is not misread.
MATHEMATICS = (
    _commands(" ".join(GREEK))
    | _commands("le leq ge geq ne neq in sim approx cdot times infty log ln exp sum prod int min max")
    | frozenset(ARGUMENT_COUNTS)
)
