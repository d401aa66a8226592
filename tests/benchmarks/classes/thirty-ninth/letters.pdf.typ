#set page(paper: "a4")
#set text(size: 11pt)

= Problem 1

Let $A = P(X >= t)$ and $B = e^(-t^2 / 2)$.

(a) Substituting $x = t + y$ in the density gives $A = B C$, where
$ C = 1 / sqrt(2 pi) integral_0^oo e^(-t y - y^2 / 2) dif y. $

(b) Since $t y >= 0$, we have $C <= 1 / sqrt(2 pi) integral_0^oo e^(-y^2 / 2) dif y = 1 / 2$.

(c) By (a) and (b), $A <= B / 2$, which is the claim.

= Problem 2

Let $Y = X / sigma$, which is 1-subgaussian, and $K = E[Y^4]$.

(a) By Chernoff's bound on each side, $P(|Y| >= u) <= 2 e^(-u^2 / 2)$ for $u >= 0$.

(b) So $K = integral_0^oo 4 u^3 P(|Y| >= u) dif u <= 8 J$, where $J = integral_0^oo u^3 e^(-u^2 / 2) dif u$.

(c) By parts, $J = 2 integral_0^oo u e^(-u^2 / 2) dif u = 2$.

(d) Hence $E[X^4] = sigma^4 K <= 16 sigma^4$.

= Problem 3

Let $F(x) = "kl"(x, q) - (q - x)^2 / (2 q)$ for $0 < x <= q$.

(a) $F(q) = 0$ and $F'(q) = 0$.

(b) $F''(x) = 1 / x + 1 / (1 - x) - 1 / q >= 0$, because $x <= q$.

(c) By (b), $F$ is convex, so it lies above its tangent at $q$, which is zero by (a).

(d) So $F(p) >= 0$, that is, $"kl"(p, q) >= (q - p)^2 / (2 q)$.

= Problem 4

Let $b_t = sqrt(S_t)$ and $b_0 = 0$.

(a) $a_t = b_t^2 - b_(t-1)^2$ and $0 <= b_(t-1) <= b_t$.

(b) So $a_t / b_t = (b_t - b_(t-1)) (1 + b_(t-1) / b_t) <= 2 (b_t - b_(t-1))$.

(c) Summing, $sum_(t=1)^n a_t / b_t <= 2 b_n = 2 sqrt(S_n)$.

= Problem 5

Let $A = m Delta$ and $B = Delta e^(-m Delta^2 / 4)$, so that $R <= A + n B$.

(a) Both terms grow with the gap, so the worst case is $Delta = 1$. This gives $A <= m$ and $B <= e^(-m / 4)$.

(b) $e^(m / 4) >= 1 + m / 4 >= sqrt(m)$ by AM-GM.

(c) By (a) and (b), $B <= 1 / sqrt(m)$.

(d) Hence $R <= m + n / sqrt(m)$.

= Problem 6

Let $M = max_i X_i$ and $W = M - log n$.

(a) For $u >= 0$ the union bound gives $P(W > u) <= n e^(-u - log n) = e^(-u)$.

(b) So $E[W] <= E[max(W, 0)] = integral_0^oo P(W > u) dif u <= 1$.

(c) Hence $E[M] = log n + E[W] <= 1 + log n$.
