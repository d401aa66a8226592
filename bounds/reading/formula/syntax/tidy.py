"""Habits of typing that a token's neighbours explain, settled before brackets are paired."""

from __future__ import annotations

from dataclasses import replace
from itertools import accumulate

from bounds.reading.formula.syntax.nodes import Gap, Node

_EDGE = Node("edge", "", 0, 0)
_SEPARATORS = ("comma", "colon", "bar", "edge")
_LONE = frozenset(["rel", "op", "comma", "colon", "implies", "bar", "and", "or", "qualifier", "post"])
_BIG = {"∪": "union", "∩": "intersection", "∨": "union", "∧": "intersection"}
_MARKS = {"⊥": "perp", "∘": "circ", "norm": "parallel", "±": "pm"}
_CALLED_WITH = {"E": "[]", "P": "()"}


def tidied(tokens: list[Node]) -> list[Node]:
    tokens = _without_idle_braces(tokens)
    padded, products = [_EDGE, *tokens, _EDGE], _between_sizes(tokens)
    settled = [
        [token] if at in products else _settled(*padded[at : at + 3]) for at, token in enumerate(tokens)
    ]
    return _with_lists_as_sets([token for tokens in settled for token in tokens])


def _between_sizes(tokens: list[Node]) -> set[int]:
    """The places of product signs after a bar that closes. The dot of |a|·|b| is no blank, as in |·|."""
    bars = [at for at, token in enumerate(tokens[:-1]) if token.kind == "bar"]
    return {at + 1 for at in bars[1::2] if tokens[at + 1].is_("op", "*") and at + 2 < len(tokens)}


def with_calls_raised(tokens: list[Node]) -> list[Node]:
    """Plain text means 2^(E[X]) by 2^E[X], and likewise for P(A). The brackets must be paired."""
    for index in reversed(range(len(tokens) - 2)):
        power, name, opener = tokens[index : index + 3]
        bracket = _CALLED_WITH.get(name.text, "")
        if power.kind == "sup" and opener.is_("open", bracket) and name.gap == opener.gap == Gap.NONE:
            depths = accumulate((t.kind == "open") - (t.kind == "close") for t in tokens[index + 2 :])
            end = index + 3 + list(depths).index(0)
            before = replace(opener, text="()", start=name.start, end=name.start)
            after = replace(tokens[end - 1], text="()")
            tokens = [*tokens[: index + 1], before, *tokens[index + 1 : end], after, *tokens[end:]]
    return tokens


def _without_idle_braces(tokens: list[Node]) -> list[Node]:
    """Braces around nothing, or around a lone sign or bracket, only adjust the spacing."""
    kept: list[Node] = []
    for token in tokens:
        if not token.is_("close", "}") or not kept:
            kept.append(token)
        elif kept[-1].is_("open", "{"):
            opener = kept.pop()
            if kept and kept[-1].kind in ("sub", "sup"):
                kept.pop()
            elif kept and (kept[-1].kind in ("frac", "root", "accent") or kept[-1].is_("close", "}")):
                kept += [opener, token] * any(
                    earlier.kind in ("frac", "root", "accent") for earlier in kept[-4:]
                )
        elif len(kept) > 1 and kept[-2].is_("open", "{") and _is_lone(kept[-1]):
            kept[-2:] = [replace(kept[-1], end=token.end)]
        else:
            kept.append(token)
    return kept


def _is_lone(token: Node) -> bool:
    return token.kind in _LONE or (token.kind in ("open", "close") and token.text not in "{}")


def _settled(before: Node, token: Node, after: Node) -> list[Node]:
    if before.kind in ("sub", "sup") and token.text in _MARKS and token.kind in ("rel", "op", "bar"):
        return [replace(token, kind="name", text=_MARKS[token.text])]
    if token.is_("rel", "<", "<=", ">", ">=") and before.is_("open", "{") and after.kind != "close":
        return [replace(token, kind="name", text="blank"), token]  # the index is left out in x_{<t}
    is_braced = before.is_("open", "{") and after.is_("close", "}")
    if token.is_("func", "inf") and (before.kind == "sup" or is_braced) and after.kind != "sub":
        return [replace(token, kind="infinity", text="oo")]  # the end of sum_{k=1}^inf
    if token.is_("op", "*") and before.kind not in ("sub", "sup"):
        return [_star(before, token, after)]
    if token.is_("op", *_BIG) and after.kind == "sub":
        return [replace(token, kind="big", text=_BIG[token.text])]
    if token.is_("big", "union", "intersection") and _is_between(before, after):
        return [replace(token, kind="op", text="∪" if token.text == "union" else "∩")]
    if token.kind in ("comma", "stop") and (after.kind in ("and", "or", "close") or before.kind == "comma"):
        return []
    if token.kind == "comma" and after.is_("qualifier", "if", "where", "as", "chance>=", "chance<="):
        return []
    if (
        token.kind == "dots"
        and before.kind == "comma"
        and after.kind in ("name", "num", "accent", "and", "or")
    ):
        return [token, replace(token, kind="comma", text=",")][: 1 if after.kind in ("and", "or") else 2]
    if token.kind == "dots" and after.kind == "comma" and before.kind in ("name", "num", "close"):
        return [replace(token, kind="comma", text=","), token]
    if token.kind == "dots" and after.kind in ("and", "or") and before.kind != after.kind:
        return [replace(after, start=token.start, end=token.end), token]
    return [token]


def _is_between(before: Node, after: Node) -> bool:
    return before.kind in ("name", "close", "num") and after.kind not in ("sub", "sup")


def _star(before: Node, star: Node, after: Node) -> Node:
    """A product sign with a factor missing is the star of mu*, or the blank of k(·, x)."""
    ends = after.kind in ("close", "rel", "sub", "sup", "and", "or", *_SEPARATORS) or after.is_(
        "op", "*", "/"
    )
    if (
        before.kind in ("open", *_SEPARATORS)
        and before is not _EDGE
        and after.kind in ("close", *_SEPARATORS)
    ):
        is_star = before.is_("open", "{") and after.kind == "comma"
        return replace(star, kind="name", text="star" if is_star else "blank")
    touches = before.kind == "name" and star.gap == Gap.NONE and star.end - star.start == 1
    is_last = (ends and after.kind != "bar") or (after.kind == "op" and after.gap > Gap.NONE)
    return replace(star, kind="post") if touches and is_last else star


def _with_lists_as_sets(tokens: list[Node]) -> list[Node]:
    """`i = 1, ..., n` is `i in {1, ..., n}`."""
    for index in reversed([index for index, token in enumerate(tokens) if token.is_("rel", "=")]):
        end = _list_end(tokens, index + 1)
        if end is not None:
            first, last = tokens[index + 1], tokens[end - 1]
            opener, closer = (
                Node("open", "set", first.start, first.start),
                Node("close", "set", last.end, last.end),
            )
            tokens[index:end] = [replace(tokens[index], text="in"), opener, *tokens[index + 1 : end], closer]
    return tokens


def _list_end(tokens: list[Node], start: int) -> int | None:
    depth, commas, dots, end = 0, [], False, start
    while end < len(tokens):
        token = tokens[end]
        depth += (token.kind == "open") - (token.kind == "close")
        stops = token.kind in ("rel", "colon", "and", "or", "implies", "qualifier", "keyword", "text", "bar")
        if depth < 0 or (
            depth == 0 and (stops or (token.kind == "comma" and dots and tokens[end - 1].kind != "dots"))
        ):
            break
        if depth == 0 and token.kind == "comma":
            commas.append(end)
        dots = dots or (depth == 0 and token.kind == "dots" and commas[-1:] == [end - 1])
        end += 1
    is_followed_by_sign = end < len(tokens) and tokens[end].kind == "rel"
    are_numbers = (
        bool(commas) and all(token.kind in ("num", "comma") for token in tokens[start:end]) and depth < 0
    )
    is_index = (
        start > 1 and tokens[start - 2].kind == "name" and (start < 3 or tokens[start - 3].kind != "sub")
    )
    return end if is_index and not is_followed_by_sign and (dots or are_numbers) else None
