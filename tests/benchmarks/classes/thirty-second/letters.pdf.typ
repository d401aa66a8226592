#set page(paper: "us-letter", margin: 1in)

== Problem 1

Let $S$ be the sum, $r = e^(-a)$ and $h = a \/ 2$.

(A) Since $0 < r < 1$ and the terms are positive,
$ S <= sum_(t=1)^infinity t r^t = r / (1 - r)^2. $

(B) $1 - r = 2 e^(-h) sinh(h) >= 2 h e^(-h)$, because $sinh(h) >= h$.

(C) Squaring (B), $(1 - r)^2 >= a^2 r$.

(D) Put (C) into (A): $S <= 1 \/ a^2$.

== Problem 2

Write $"kl"(p, 2 p) = U + V$, where
$ U = -p ln 2, quad V = (1 - p) ln(1 + p / (1 - 2 p)). $

(A) $ln 2 > 1 \/ 2$, so $U <= -p \/ 2$.

(B) $ln(1 + x) <= x$, so
$ V <= (p (1 - p)) / (1 - 2 p) = p + p^2 / (1 - 2 p). $

(C) $p <= 1 \/ 4$ gives $p \/ (1 - 2 p) <= 1 \/ 2$, so $V <= 3 p \/ 2$.

(D) By (A) and (C), $U + V <= p$.

== Problem 3

Let $L = ln(2 n)$, $z = sqrt(2 L) + u$ and $Q = P(X_1 >= z)$.

(A) The event is a union of the $2 n$ events $X_i >= z$ and $-X_i >= z$, each of probability $Q$. So its probability is at most $2 n Q$.

(B) By the Chernoff bound, $Q <= exp(-z^2 \/ 2)$.

(C) $z^2 \/ 2 = L + u sqrt(2 L) + u^2 \/ 2 >= L + u^2 \/ 2$.

(D) So $2 n Q <= 2 n e^(-L) e^(-u^2 \/ 2) = e^(-u^2 \/ 2)$.

== Problem 4

Let $Y = 1 \/ sqrt(1 + X)$ and $m = (n + 1) p$.

(A) Integrating the generating function,
$ E[Y^2] = integral_0^1 (1 - p + p s)^n dif s = (1 - (1 - p)^(n + 1)) / m <= 1 / m. $

(B) The variance of $Y$ is nonnegative, so $(E[Y])^2 <= E[Y^2]$.

(C) By (A) and (B), $E[Y] <= 1 \/ sqrt(m)$, which is the claim.

== Problem 5

Let $G = sqrt(A B)$ and $eta = min(1 \/ 2, sqrt(A \/ B))$, which is in the permitted range.

(A) $eta B <= B sqrt(A \/ B) = G$.

(B) Taking reciprocals, $1 \/ eta = min(2, sqrt(B \/ A)) <= 2$.

(C) By (B), $A \/ eta <= 2 A$.

(D) By (A) and (C), $R <= G + 2 A <= 2 sqrt(A B) + 2 A$.

== Problem 6

Let $M = E[e^(lambda X)] = sinh(lambda) \/ lambda$ and $N = e^(lambda^2 \/ 6)$.

(A) $M$ is the sum over $k >= 0$ of $c_k = lambda^(2 k) \/ (2 k + 1)!$, and $N$ is the sum of $d_k = lambda^(2 k) \/ (6^k k!)$.

(B) $c_0 = d_0 = 1$, and for $k >= 1$,
$ c_k / c_(k-1) = lambda^2 / (2 k (2 k + 1)) <= lambda^2 / (6 k) = d_k / d_(k-1). $

(C) By induction $c_k <= d_k$ for all $k$, so $M <= N$.
