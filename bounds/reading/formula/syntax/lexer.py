"""Plain text, LaTeX and Unicode, also mixed, to one stream of tokens."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import replace

from bounds.reading.errors import ReadError
from bounds.reading.formula.syntax import commands, limits, numerals
from bounds.reading.formula.syntax.brackets import ENDS_OPERAND
from bounds.reading.formula.syntax.nodes import Gap, Node
from bounds.reading.formula.syntax.numerals import OPERAND
from bounds.reading.formula.syntax.scanner import Scanner
from bounds.reading.formula.syntax.spellings import (
    COMBINING_ACCENTS,
    GREEK,
    PHRASES,
    PROSE,
    SIGNS,
    STYLED,
    WORDS,
)
from bounds.reading.formula.syntax.words import is_function_name, misspelling, split_letters, subscript_length

_LETTERS = re.compile(r"[A-Za-z]+")
_COMPOUND = re.compile(r"log10|log1p|log2(?=\s*\(| [A-Za-z])|expm1|max_over|min_over|sum_arms")
_PHRASE = re.compile(
    "(?:" + "|".join(re.escape(p) for p in sorted(PHRASES, key=len, reverse=True)) + r")(?![A-Za-z])", re.I
)
_SIGN = re.compile(
    "|".join(re.escape(sign) for sign in sorted(SIGNS, key=len, reverse=True) if sign[0] != "\\")
)
_QUOTED = re.compile(r'"[^"\n]+"')
# Blackboard letters as they were made before there was a font for them: I\!E and 1\!\!1.
_DOUBLE_STRUCK = re.compile(
    r"\\rm\s*I(?:\s|\\!)+([EPRN])(?![A-Za-z])|\\mathrm\{I(?:\s|\\!)+([EPRN])\}|I(?:\s*\\!)+\s*([EPRN])|1(?:\\!)+(1)"
)
_GLUED = re.compile(r"(?![Dd])[A-Za-z](?=Pr\s*(?:\\left)?[(\[]|KL\s*(?:\\left)?\([^()]*[,|])")  # nKL(p, q)
_CALLED = re.compile(r"\s*\(")
# What may follow a function's name, and what starts an operand.
_ARGUMENT = re.compile(r"\s*(?:[(\[{_]|\\(?:_|left|[bB]ig|\{|!))| \w")
_MODULE = re.compile(r"(?:math|np|numpy|sympy|sp|Math)\.(?=[A-Za-z])")
_SEVERAL_ARGUMENTS = re.compile(r"\((?:[^(),]|\([^()]*\))*,")
_DIGITS = re.compile(r"[0-9]+(?![0-9.]*[A-Za-z])")
_INDICATOR = re.compile(
    r"1(?:\s*(?:\\left)?\\\{|_\{[^{}]*(?:[<>=]|\\[lg]e)|_\{?[A-H](?![A-Za-z]))"
)  # as in X1\{X > a\}
_VARYING_POWER = re.compile(r"(?:\^|\*\*)(?!\d|[{(]\d+[})])")
_AFTER_COMMAND = re.compile(r"\\[A-Za-z]+ [A-Za-z]$")  # TeX needs this space, so it says nothing
# A tilde before a law is the sign, also in LaTeX.
_TIE = re.compile(
    r"~\s*(?:[A-Z][A-Za-z]*\s*\(|Rademacher|iid|\\(?:mathcal|text|mathrm|operatorname)\W*[A-Z])"
)
_PADDING = re.compile(r"~[-=<>]~|~\s*[+<>~]|(?<=[-+=<>~])~")  # as in a~=~b
_MATH_FONTS = {"DOUBLE-STRUCK": "bb", "SCRIPT": "cal", "FRAKTUR": "cal", "BOLD": "bf"}


class Lexer(Scanner):
    def run(self) -> list[Node]:
        if len(self.text) > limits.MAX_CHARACTERS:
            message = f"the formula has {len(self.text):,} characters; the limit is {limits.MAX_CHARACTERS:,}"
            raise limits.TooLarge(message, self.text, limits.MAX_CHARACTERS, limits.MAX_CHARACTERS + 1)
        self.scan_between(0, len(self.text))
        return self.tokens

    def scan(self, character: str) -> None:
        here = self.position
        if character.isspace() or character == "$" or unicodedata.category(character) == "Cf":
            is_needed = _AFTER_COMMAND.search(self.text, max(0, here - 12), here + 2)
            self.space(Gap.BLANK if character.isspace() and not is_needed else Gap.NONE, here + 1)
        elif character in "I1\\" and (doubled := _DOUBLE_STRUCK.match(self.text, here)):
            self.spell(commands.styled("bb", doubled[doubled.lastindex or 0]), doubled.end())
        elif character == "\\":
            commands.scan(self)
        elif here in self.single and character.isascii() and character.isalnum():
            self.emit("num" if character.isdigit() else "name", character, here + 1)
        elif numerals.scan(self):
            pass
        elif match := _MODULE.match(self.text, here):
            self.space(Gap.NONE, match.end())
        elif match := _LETTERS.match(self.text, here):
            self._letters(match[0])
        elif match := _QUOTED.match(self.text, here):
            self.emit("name", match[0], match.end())
        elif character == "~" and _PADDING.match(self.text, here):
            self.space(Gap.THIN, here + 1)
        elif match := _SIGN.match(self.text, here):
            self._sign(match[0])
        elif character == "&":
            self._column()
        elif character == "~":
            self._tilde()
        else:
            self._unicode(character)

    def _sign(self, sign: str) -> None:
        end = self.position + len(sign)
        if sign in ("<~", ">~") and self.gap >= Gap.THIN:
            self.spell(SIGNS[sign[0]], end - 1)
        elif sign == "!=" and self.gap == Gap.NONE and self.text[end : end + 1].isspace():
            self.emit("post", "!", end - 1)  # n!= 1 has a factorial; n != 1 and n!=1 have none
        elif sign == "**" and [token.kind for token in self.tokens[-2:]] == ["sup", "open"]:
            self.emit("name", sign, end)
        elif sign == "%" and self._is_remainder(end):
            self.emit("op", "mod", end)
        elif sign == "%" and not self.follows("num"):
            raise self.error("a percent sign needs a number before it", self.position, end)
        else:
            self.spell(SIGNS[sign], end)

    def _is_remainder(self, end: int) -> bool:
        """n % 2 and 10 % 3, but not 5% n."""
        ahead = self.text[end : end + 12].lstrip()
        if self.is_latex or not self.follows(*ENDS_OPERAND) or not OPERAND.match(ahead):
            return False
        return not self.follows("num") or self.gap > Gap.NONE or ahead[0].isdigit()

    def _column(self) -> None:
        if self.is_in_table:
            self.emit("colon", "&", self.position + 1)
        elif not self.is_latex and self.text[max(0, self.position - 1) : self.position + 2] == " & ":
            self.emit("and", "and", self.position + 1)
        else:
            self.space(Gap.BLANK, self.position + 1)

    def _tilde(self) -> None:
        """In LaTeX it is a space, but people also mix the plain sign into it."""
        spaced = self.text[max(0, self.position - 1) : self.position + 2] == " ~ "
        has_relation = any(token.kind == "rel" for token in self.tokens) or re.search(
            r"[=<>]|\\[lg]e", self.text[self.position :]
        )
        if not self.is_latex or _TIE.match(self.text, self.position) or (spaced and not has_relation):
            self.emit("rel", "~", self.position + 1)
        else:
            self.space(Gap.THIN, self.position + 1)

    def _letters(self, letters: str) -> None:
        here, end = self.position, self.position + len(letters)
        if self.follows("sub") and self.gap == Gap.NONE:
            is_strict = self.is_latex or self.text.startswith("_", end)
            is_index = self.is_latex and len(self.tokens) > 1 and self.tokens[-2].kind == "big"
            letters = letters[: 1 if is_index else subscript_length(letters, self.declared, is_strict)]
            self.emit("name", WORDS[letters][1] if letters == "eps" else letters, here + len(letters))
        elif self._is_label(letters, end):
            self.emit("name", letters, end)
        elif (match := _PHRASE.match(self.text, here)) and not self._names_experiment():
            self.spell(PHRASES[match[0].lower()], match.end())
        elif letters in ("forall", "exists", "if") and self.text.startswith("(", end):
            self.emit("big", letters, end)
        elif _GLUED.match(self.text, here):
            self.emit("name", letters[0], here + 1)
        elif len(letters) == 2 and self._is_product(letters, end):
            for letter in letters:
                self.emit("name", letter, self.position + 1)
        elif letters in ("nCk", "nCr") and "C" not in self.declared:
            self._spelled(f"binomial(n,{letters[-1]})", end)
        elif match := _COMPOUND.match(self.text, here):
            self.spell(WORDS[match[0]], match.end())
        elif self._names_experiment():
            name = re.compile(r"[\w-]+").match(self.text, here)
            self.emit("name", name[0] if name else letters, name.end() if name else end)
        elif letters not in WORDS and is_function_name(letters) and _SEVERAL_ARGUMENTS.match(self.text, end):
            self._check_spelling(letters, end)
            self.spell(("func", "nthroot") if letters == "root" else ("name", letters), end)
        else:
            self._check_spelling(letters, end)
            for piece, (kind, text) in split_letters(letters, self.declared):
                self.emit(kind, text, self.position + len(piece))
            self._numbered_name()

    def _names_experiment(self) -> bool:
        return self.follows("keyword") and self.tokens[-1].text in ("arms", "alternative", "policy")

    def _is_product(self, letters: str, end: int) -> bool:
        """Two letters that spell a word, but stand where only a product can: e^{it}, ax + by, 2nu."""
        kind = "text" if letters in PROSE else WORDS.get(letters, ("",))[0]
        ahead = self.text[end : end + 12]
        if kind == "name":
            are_declared = letters not in self.declared and all(letter in self.declared for letter in letters)
            return are_declared or (
                self.is_latex and letters in ("nu", "xi") and letters not in self.declared
            )
        if kind == "func":
            return letters not in ("ln", "Ln") and not _ARGUMENT.match(ahead)
        if kind in ("", "infinity"):
            return False
        if self.follows("op", "rel", "sup", "frac") and not (
            self.gap and ahead[:1] == " " and OPERAND.match(ahead)
        ):
            return True
        if not ahead.strip():
            return True
        is_between = self.gap > Gap.NONE and self.follows(*ENDS_OPERAND, "comma", "colon", "bar", "op")
        return not (ahead[0] in " ([" or ahead.startswith(("\\{", "\\ ", "\\,"))) or not (
            is_between or OPERAND.match(ahead)
        )

    def _is_label(self, letters: str, end: int) -> bool:
        """A word in a braced script, as in E_{in} and N_{out}."""
        opens = [token.kind for token in self.tokens[-2:]] == ["sub", "open"]
        if not opens or self.text[end : end + 1] not in ("}", ",") or letters in GREEK or letters == "eps":
            return False
        return letters in WORDS or bool(re.fullmatch(r"(?=.*[aeou])[a-z]{3,}|[A-Z]{3,}", letters))

    def _check_spelling(self, letters: str, end: int) -> None:
        if letters in WORDS or letters in self.declared or len(letters) > 20:
            return
        if split_letters(letters, ())[0][1][0] == "text":
            return
        if meant := misspelling(letters, called=bool(_CALLED.match(self.text, end))):
            raise self.error(f"unknown word `{letters}`", self.position, end, f"did you mean `{meant}`?")

    def _numbered_name(self) -> None:
        """x1 and mu2 are names: nobody writes a factor after its letter, unless it is a power, as in n2^n."""
        digits = _DIGITS.match(self.text, self.position)
        is_script = len(self.tokens) > 1 and self.tokens[-2].kind in ("sup", "sub")
        if _INDICATOR.match(self.text, self.position):
            return
        if digits and self.follows("name") and not is_script and self.position not in self.single:
            last = self.tokens[-1]
            is_name = (
                digits[0] == "0"
                or last.text + digits[0] in self.declared
                or re.search(rf"{last.text}1(?!\d)", self.text)
            )
            if _VARYING_POWER.match(self.text, digits.end()) and not is_name:
                return
            self.tokens[-1] = replace(last, text=last.text + digits[0], end=digits.end())
            self.position = digits.end()

    def _unicode(self, character: str) -> None:
        here = self.position
        form, *_ = unicodedata.decomposition(character).split() or [""]
        plain = unicodedata.normalize("NFKD", character)
        if form in ("<super>", "<sub>"):
            self._script(form)
        elif character in COMBINING_ACCENTS and self.follows("name"):
            self._accent(COMBINING_ACCENTS[character], here + 1)
        elif form == "<fraction>":
            self._fraction(plain)
        elif plain[0] != character and all(mark in COMBINING_ACCENTS for mark in plain[1:]):
            self._styled(character, plain)
        else:
            name = unicodedata.name(character, f"U+{ord(character):04X}").lower()
            hint = "a backslash may have been read as an escape" if character in "\a\b" else None
            raise self.error(f"unknown character ({name})", here, here + 1, hint)

    def _fraction(self, plain: str) -> None:
        """½, also in the mixed number 1½."""
        end = self.position + 1
        if self.follows("num") and self.gap == Gap.NONE:
            whole = self.tokens.pop()
            self.position, self.gap, plain = whole.start, whole.gap, f"{whole.text}+{plain}"
        self._spelled(f"({plain})", end)

    def _styled(self, character: str, plain: str) -> None:
        """A letter of a mathematical alphabet, or one that carries its accent."""
        description = unicodedata.name(character)
        font = next((font for word, font in _MATH_FONTS.items() if word in description), "rm")
        letter, end = plain[0], self.position + 1
        if (font, letter) in STYLED or (letter.isascii() and letter.isalpha()):
            self.spell(commands.styled(font, letter), end)
        elif letter in SIGNS or letter.isdigit():
            self.spell(SIGNS.get(letter, ("num", letter)), end)
        else:
            raise self.error(f"unknown character ({description.lower()})", self.position, end)
        for mark in plain[1:]:
            self._accent(COMBINING_ACCENTS[mark], end)

    def _accent(self, accent: str, end: int) -> None:
        letter = self.tokens.pop()
        self.tokens += [replace(letter, kind="accent", text=accent), replace(letter, end=end)]
        self.position = end

    def _script(self, form: str) -> None:
        """A stretch of raised or lowered characters, as in t⁻⁴ and Xₙ₊₁."""
        end = self.position
        while end < len(self.text) and (
            unicodedata.decomposition(self.text[end]).startswith(form) or self.text[end] == "ᐟ"
        ):
            end += 1
        inner = unicodedata.normalize("NFKD", self.text[self.position : end]).replace("ᐟ", "/")
        self._spelled(("^{" if form == "<super>" else "_{") + inner + "}", end)

    def _spelled(self, spelling: str, end: int | None = None) -> None:
        """Add the tokens of another spelling, in the place of the characters up to `end`."""
        start, end = self.position, end or self.position + 1
        try:
            tokens = Lexer(spelling).run()
        except ReadError as error:
            raise self.error(error.message, start, end) from None
        for token in tokens:
            self.position = start
            self.emit(token.kind, token.text, end)
