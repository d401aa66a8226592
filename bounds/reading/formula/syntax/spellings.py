"""Every spelling that the lexer knows, and the token (kind, text) that it stands for."""

import unicodedata

Spelling = tuple[str, str]
# The head of the term that a comparison makes.
HEADS = {"=": "eq", ":=": "eq", "=:": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge"}


def _table(kind: str, entries: str) -> dict[str, Spelling]:
    """From entries such as "log:ln,Log exp": a normal spelling, then others after a colon."""
    table: dict[str, Spelling] = {}
    for entry in entries.split():
        text, _, others = entry.partition(":")
        table |= dict.fromkeys([text, *filter(None, others.split(","))], (kind, text))
    return table


def _each(kind: str, text: str, spellings: str) -> dict[str, Spelling]:
    return dict.fromkeys(spellings.split(), (kind, text))


_LOWER = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon "
    "phi chi psi omega"
)
_UPPER = "Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"
GREEK = frozenset([*_LOWER.split(), *_UPPER.split()])
_LETTERS = _table("name", f"{_LOWER} {_UPPER} ell") | _table(
    "name",
    "epsilon:varepsilon,eps lambda:lam phi:varphi theta:vartheta rho:varrho sigma:varsigma kappa:varkappa "
    + " ".join(f"{capital}:var{capital}" for capital in _UPPER.split()),
)

FUNCTIONS = _table(
    "func",
    "exp log:ln,Log,Ln log2:lg log10 log1p expm1 sqrt cbrt abs:Abs floor ceil:ceiling factorial "
    "binomial:binom sin cos tan cot sec csc asin:arcsin acos:arccos atan:arctan sinh cosh tanh coth sech "
    "asinh:arcsinh,arsinh acosh:arccosh,arcosh atanh:arctanh,artanh erf erfc sign:sgn logit sigmoid "
    "acot:arccot asec:arcsec acsc:arccsc csch acoth:arccoth,arcoth round trunc pow nthroot:nthRoot "
    "gcd lcm digamma erfinv probit LambertW:lambertw "
    "kl KL:Kl,DKL P:Pr,Prob,prob E Var:var,VAR Cov:cov indicator:Ind,ind "
    "Normal:Gaussian Bernoulli:Bern,Ber Binomial:Bin,Binom Poisson:Pois,Poi Uniform:Unif "
    "Exponential:Expo Exp Rademacher:Rad "
    "derivative:diff independent max:Max min:Min sup inf det tr:Tr,trace diag rank card "
    "norm inner frobenius transpose inverse identity zeros entry gradient:grad TV measurable generated",
)
del FUNCTIONS["P"], FUNCTIONS["E"]  # as bare letters, the reader decides what they are

_BIG = _table(
    "big", "sum:Sum,SUM product:prod,PROD integral:int,INT,integrate limit:lim argmax argmin limsup liminf"
)
_CALLS = _table("big", "max_over min_over sum_arms")
KEYWORDS = _table(
    "keyword",
    "integer:integers real:reals random event:events iid:IID subgaussian:subGaussian,subG positive "
    "nonnegative negative defined arms alternative policy vector:vectors matrix:matrices symmetric "
    "convex concave increasing:nondecreasing decreasing:nonincreasing lipschitz:Lipschitz smooth "
    "filtration adapted predictable martingale:martingales supermartingale submartingale",
)
_LOGIC = (
    _each("and", "and", "and AND")
    | _each("or", "or", "or OR")
    | _each("not", "not", "not")
    | _each("implies", "=>", "implies")
    | _each("implies", "<=>", "iff")
    | _each("qualifier", "forall", "forall")
    | _each("qualifier", "exists", "exists")
    | _each("qualifier", "if", "if when whenever for provided given")
    | _each("qualifier", "where", "where with")
    | _each("qualifier", "as", "as")
    | _each("keyword", "otherwise", "otherwise else")
    | _each("rel", "in", "in")
    | _each("over", "choose", "choose")
)

# Runs of letters with no backslash.
WORDS = (
    _LETTERS
    | FUNCTIONS
    | _BIG
    | _CALLS
    | KEYWORDS
    | _LOGIC
    | _each("op", "mod", "mod")
    | _each("infinity", "oo", "oo infinity infty Infinity")
    | _table("name", "mean error true false")
)

# Several words, in lower case, as typed or inside \text.
PHRASES = (
    {
        phrase: ("qualifier", text)
        for text, phrases in {
            "forall": "for all,for every,for each,for any",
            "exists": "for some,there exists,there exist,there is",
            "chance>=": "with probability at least,with prob. at least,w.p. at least,with probability >=,"
            "with probability greater than,with probability no less than,with probability,w.p.",
            "chance<=": "with probability at most,w.p. at most,with probability <=",
            "if": "provided that,as long as",
        }.items()
        for phrase in phrases.split(",")
    }
    | dict.fromkeys(["such that", "s.t.", "s.t"], ("colon", ":"))
    | dict.fromkeys(["i.i.d.", "i.i.d"], ("keyword", "iid"))
    | dict.fromkeys(["sub-gaussian"], ("keyword", "subgaussian"))
    | {
        spelling: ("keyword", word)
        for word, others in {
            "positive_definite": "positive-definite",
            "positive_semidefinite": "positive semi-definite,positive-semidefinite,psd",
            "strongly_convex": "strongly-convex",
            "martingale_difference": "martingale difference sequence,martingale differences",
            "stopping_time": "stopping times",
            "sigma_algebra": "sigma-algebra,σ-algebra",
        }.items()
        for spelling in (word, word.replace("_", " "), *others.split(","))
    }
    | dict.fromkeys(["non-decreasing"], ("keyword", "increasing"))
    | dict.fromkeys(["non-increasing"], ("keyword", "decreasing"))
    | dict.fromkeys(["weighted_norm"], ("func", "weighted_norm"))
    | dict.fromkeys(["non-negative"], ("keyword", "nonnegative"))
    | dict.fromkeys(["o.w.", "o/w"], ("keyword", "otherwise"))
    | dict.fromkeys(["random variables", "random variable"], ("keyword", "random"))
    | dict.fromkeys(["if and only if"], ("implies", "<=>"))
    | dict.fromkeys(["arg max"], ("big", "argmax"))
    | dict.fromkeys(["arg min"], ("big", "argmin"))
)

SIGNS = (
    _each("rel", "=", r"= == ＝ \equiv ≡")
    | _each("rel", ":=", r":= ≔ ≜ ≝ \coloneqq \coloneq \triangleq \doteq \defeq")
    | _each("rel", "=:", r"=: ≕ \eqqcolon")
    | _each("rel", "!=", r"!= ≠ <> \ne \neq")
    | _each("rel", "<", r"< ＜ ≱ \lt \lneq \lneqq \ngeq \ngeqslant &lt;")
    | _each("rel", ">", r"> ＞ ≰ \gt \gneq \gneqq \nleq \nleqslant &gt;")
    | _each("rel", "<=", r"<= ≤ ⩽ ≦ ≯ \ngtr \le \leq \leqslant \leqq &le;")
    | _each("rel", ">=", r">= ≥ ⩾ ≧ ≮ \nless \ge \geq \geqslant \geqq &ge;")
    | _each("rel", "≈", r"≈ ≃ ≅ ~= \approx \simeq \cong \approxeq")
    | _each("rel", "~", r"∼ \sim \thicksim")
    | _each("rel", "≲", r"≲ ⪅ <~ \lesssim \lessapprox")
    | _each("rel", "≳", r"≳ ⪆ >~ \gtrsim \gtrapprox")
    | _each("rel", "≍", r"≍ \asymp")
    | _each("rel", "⊆", r"⊆ ⊂ \subset \subseteq \sub \sube \subseteqq")
    | _each("rel", "⊇", r"⊇ ⊃ \supset \supseteq \supe")
    | _each("rel", "in", r"∈ ∊ \in \isin")
    | _each("rel", "notin", r"∉ \notin")
    | _each("rel", "->", r"-> → ⟶ \to \rightarrow \longrightarrow \rarr")
    | _each("rel", "up", r"↑ ↗ \uparrow \nearrow")
    | _each("rel", "down", r"↓ ↘ \downarrow \searrow")
    | _each("rel", "⊥", r"⊥ ⫫ \bot \perp \indep")
    | _each("implies", "=>", r"=> ==> ⇒ ⟹ \Rightarrow \Longrightarrow \implies \Rarr \rArr")
    | _each("implies", "<==", r"<== ⇐ ⟸ \Leftarrow \Longleftarrow \impliedby")
    | _each("implies", "<=>", r"<=> <==> ⇔ ⟺ ↔ \Leftrightarrow \Longleftrightarrow \iff \leftrightarrow")
    | _each("op", "+", "+ ＋")
    | _each("op", "-", "- − – — ‐ ‑ －")
    | _each("op", "*", r"* · ⋅ ∙ • × ∗ \cdot \cdotp \times \ast \bullet \centerdot \sdot")
    | _each("op", "/", r"/ ÷ ∕ ⁄ \div \slash")
    | _each("op", "±", r"± \pm \plusmn")
    | _each("op", "∓", r"∓ \mp")
    | _each("op", "∪", r"∪ \cup \sqcup")
    | _each("op", "∩", r"∩ \cap")
    | _each("op", "∖", r"∖ \setminus \backslash \smallsetminus")
    | _each("op", "∧", r"∧ \wedge \land")
    | _each("op", "∨", r"∨ \vee \lor")
    | _each("op", "∘", r"∘ \circ")
    | _each("op", "⊗", r"⊗ \otimes")
    | _each("op", "⊙", r"⊙ \odot")
    | _each("op", "⊕", r"⊕ \oplus")
    | _each("op", "mod", r"\bmod \mod")
    | _each("op", "pmod", r"\pmod")
    | _each("post", "°", r"° \degree")
    | _each("rel", "≪", r"≪ \ll")
    | _each("rel", "≫", r"≫ \gg")
    | _each("rel", "⪯", r"⪯ ≼ \preceq \preccurlyeq")
    | _each("rel", "≺", r"≺ \prec")
    | _each("rel", "≻", r"≻ \succ")
    | _each("rel", "⪰", r"⪰ ≽ \succeq \succcurlyeq")
    | _each("rel", "∝", r"∝ \propto")
    | _each("and", "and", r"&& \&")
    | _each("not", "not", r"¬ \neg \lnot")
    | _each("qualifier", "forall", r"∀ \forall")
    | _each("qualifier", "exists", r"∃ \exists \exist")
    | _each("sup", "^", "^ ** ˆ")
    | _each("sub", "_", r"_ \_")
    | _each("post", "!", "!")
    | _each("post", "%", r"% \%")
    | _each("post", "'", "' ′ ’ ‘ ´")
    | _each("post", "''", "″")
    | _each("comma", ",", ", ，")
    | _each("colon", ":", r": \colon")
    | _each("colon", ";", ";")
    | _each("stop", ".", ".")
    | _each("dots", "...", r"... … ⋯ \dots \ldots \cdots \dotsc \dotsb \dotsm \dotso \hdots \vdots \ddots")
    | _each("infinity", "oo", r"∞ \infty \infin")
    | _each("name", "partial", r"∂ \partial")
    | _each("name", "d", r"\dd \dif \differentialD ⅆ")
    | _each("name", "e", r"ℯ ⅇ \exponentialE")
    | _each("name", "nabla", r"∇ \nabla \triangledown \bigtriangledown")
    | _each("name", "star", r"⋆ ★ \star")
    | _each("name", "prime", r"\prime")
    | _each("name", "dagger", r"† \dagger \dag")
    | _each("name", "top", r"⊤ ᵀ \top \intercal")
    | _each("name", "c", r"∁ ᶜ \complement")
    | _each("name", "false", r"∅ \emptyset \varnothing \empty")
    | _each("name", "O", r"\bigO \BigO \bigo")
    | _each("name", "Otilde", "Õ")
    | _each("name", "ell", "ℓ")
    | _each("name", "i", r"\imath")
    | _each("name", "j", r"\jmath")
    | _each("set", "R", r"\Reals \reals")
    | _each("accent", "vec", r"\overrightarrow")
    | {f"\\{word}": ("name", word) for word in ("dim", "deg")}
    | {f"\\up{word}": token for word, token in _LETTERS.items()}
    | _each("name", "Delta", r"∆ △ \triangle \vartriangle \bigtriangleup")
    | _each("name", "mu", "µ")
    | _each("name", "epsilon", "ϵ ɛ")
    | _each("name", "phi", "ϕ")
    | _each("name", "theta", "ϑ")
    | _each("func", "root", r"√ \surd")
    | _each("func", "fourthroot", "∜")
    | _each("func", "cbrt", "∛")
    | _each("func", "card", r"\#")
    | _each("big", "sum", "∑")
    | _each("big", "product", "∏")
    | _each("big", "integral", r"∫ \intop")
    | _each("big", "union", r"⋃ \bigcup \bigvee")
    | _each("big", "intersection", r"⋂ \bigcap \bigwedge")
    | _each("frac", "frac", r"\frac \dfrac \tfrac \cfrac \nicefrac \sfrac \flatfrac")
    | _each("frac", "binom", r"\binom \dbinom \tbinom")
    | _each("root", "sqrt", r"\sqrt")
    | _each("over", "over", r"\over")
    | _each("over", "choose", r"\choose")
    | _each("accent", "hat", r"\hat \widehat")
    | _each("accent", "bar", r"\bar \overline \widebar")
    | _each("accent", "tilde", r"\tilde \widetilde")
    | _each("accent", "under", r"\underline")
    | {f"\\{mark}": ("accent", mark) for mark in ("check", "dot", "ddot", "vec", "breve", "acute", "grave")}
    | _each("open", "(", r"( （ \lparen \lgroup")
    | _each("close", ")", r") ） \rparen \rgroup")
    | _each("open", "[", r"[ \lbrack")
    | _each("close", "]", r"] \rbrack")
    | _each("open", "{", "{")
    | _each("close", "}", "}")
    | _each("open", "set", r"\{ \lbrace")
    | _each("close", "set", r"\} \rbrace")
    | _each("open", "floor", r"⌊ \lfloor")
    | _each("close", "floor", r"⌋ \rfloor")
    | _each("open", "ceil", r"⌈ \lceil")
    | _each("close", "ceil", r"⌉ \rceil")
    | _each("open", "angle", r"⟨ 〈 \langle \lang")
    | _each("close", "angle", r"⟩ 〉 \rangle \rang")
    | _each("open", "abs", r"\lvert")
    | _each("close", "abs", r"\rvert")
    | _each("open", "norm", r"\lVert")
    | _each("close", "norm", r"\rVert")
    | _each("bar", "abs", r"| ∣ \vert \mid")
    | _each("bar", "norm", r"‖ ∥ \| \Vert \Arrowvert \parallel")
    | {
        f"\\{word}": token
        for word, token in (_LETTERS | FUNCTIONS | _BIG).items()
        if word not in ("sqrt", "binom")
    }
    | _each("func", "E", r"\E \EE \Ex")
    | _each("func", "P", r"\P \PP")
    | _each("func", "indicator", r"\1 \one \indic")
    | {f"\\{name * times}": ("set", name) for name in "RNZ" for times in (1, 2)}
    | {
        unicodedata.lookup(f"GREEK {case} LETTER {name.upper().replace('MB', 'M')}"): ("name", name)
        for case, names in (("SMALL", _LOWER), ("CAPITAL", _UPPER))
        for name in names.split()
    }
)

# A letter in a font of its own. Others keep the font in their name, as Ecal and Xbb do.
STYLED = {
    **{("bb", name): ("set", name) for name in "RNZ"},
    **{(font, name): ("func", name) for font in ("bb", "bf", "sf") for name in "EP"},
    **{(font, "1"): ("func", "indicator") for font in ("bb", "bf")},
    ("bb", "I"): ("func", "indicator"),
    ("bb", "V"): ("func", "Var"),
    ("cal", "N"): ("name", "Ncal"),
    ("cal", "O"): ("name", "O"),
}
TEXT_FONTS = (
    *[f"text{shape}" for shape in ("", "rm", "sf", "tt", "md", "bf", "up", "it", "sl", "sc", "normal")],
    *("mbox", "hbox", "emph"),
)
FONTS = {
    **dict.fromkeys(["mathbb", "Bbb", "mathbbm", "mathds", "mathbbold", "bbold"], "bb"),
    **dict.fromkeys(["mathbf", "boldsymbol", "bm", "pmb", "bold", "bf"], "bf"),
    **dict.fromkeys(["mathcal", "mathscr", "cal", "mathfrak"], "cal"),
    **dict.fromkeys(["mathsf", "sf"], "sf"),
    **dict.fromkeys(["mathrm", "operatorname", "mathit", "mathtt", "mathnormal", "rm", "it", "tt"], "rm"),
    **dict.fromkeys(TEXT_FONTS, "text"),
}
# Signs that close a proof, but on a symbol are marks.
SHAPES = frozenset(["square", "Box", "blacksquare", "diamond", "sharp", "flat"])
FONT_SWITCHES = frozenset(["bf", "cal", "sf", "rm", "it", "tt"])
COMBINING_ACCENTS = {"\u0302": "hat", "\u0304": "bar", "\u0305": "bar", "\u0303": "tilde", "\u0307": "dot"}


def spelled(names: str) -> frozenset[str]:
    return frozenset(names.split())


THIN_SPACES = spelled(", ; : > thinspace medspace thickspace enspace space") | {" ", "\n", "\t", "\r"}
WIDE_SPACES = spelled("quad qquad hfill newline cr")
SIZES = frozenset(size + side for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r", "m"))
SILENT = spelled(
    "! / - ( ) [ ] displaystyle textstyle scriptstyle scriptscriptstyle limits nolimits nonumber notag "
    "allowbreak nobreak relax strut mathstrut negthinspace qed qedhere square blacksquare Box checkmark "
    "small footnotesize scriptsize tiny qty normalsize large Large displaybreak protect boldmath "
    "LARGE huge Huge hline thickmuskip negmedspace negthickspace centering noindent"
)
SILENT_WITH_ARGUMENT = spelled("phantom hphantom vphantom color hspace vspace mspace")
NOTES = spelled("tag label eqref ref cref Cref footnote intertext shortintertext cite")
# They show their last argument as it is. The number counts the arguments before it, which are notes.
WRAPPERS = {
    **dict.fromkeys(spelled("overset stackrel underset cancelto"), 1),
    **dict.fromkeys(spelled("textcolor colorbox"), 1),
    **dict.fromkeys(
        spelled("underbrace overbrace boxed cancel bcancel xcancel smash ensuremath substack"), 0
    ),
    **dict.fromkeys(spelled("mathop mathrel mathbin mathord mathopen mathclose mathinner lefteqn"), 0),
    **dict.fromkeys(spelled("mathclap mathllap mathrlap shoveleft shoveright underbracket overbracket"), 0),
}

# English that never names a symbol, so that it is not read as a product of its letters.
PROSE = spelled(
    "the is are was be by of to so we it on then thus hence since because therefore that this these using "
    "use used let have has from also but which all any some each can get gives holds follows "
    "suppose assume now note case large small enough almost surely"
)
