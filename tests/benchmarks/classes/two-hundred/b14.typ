#set page(margin: 2cm)
#set text(size: 11pt)

= Problem 1
On the range of integration $x \/ t >= 1$, so
$ P(X >= t) <= 1 / sqrt(2 pi) integral_t^oo x / t e^(-x^2 \/ 2) dif x = 1 / (t sqrt(2 pi)) e^(-t^2 \/ 2). $
It remains to compare the constants. Since $sqrt(2 pi) > 2$ and $t > 0$, we have $1 / (t sqrt(2 pi)) <= 1 / 2$, and the bound follows.

= Problem 2
For $y >= 0$, integrating $e^(-u) >= 1 - u$ over $[0, y]$ shows $e^(-y) <= 1 - y + y^2 \/ 2$. Using $log z <= z - 1$ first and this second,
$ log E[e^(-lambda X)] <= E[e^(-lambda X) - 1] <= -lambda mu + lambda^2 / 2 E[X^2] <= -lambda mu + (lambda^2 mu) / 2, $
because $X^2 <= X$. Now exponentiate.

= Problem 3
Let $G_t = 1 + sum_(s=1)^t a_s$, with $G_0 = 1$. The logarithm lies under its tangent at $G_t$, hence $log G_(t-1) <= log G_t - a_t \/ G_t$. Moreover $G_t <= 2 G_(t-1)$, as $a_t <= 1 <= G_(t-1)$. So
$ sum_(t=1)^n a_t / G_(t-1) <= 2 sum_(t=1)^n a_t / G_t <= 2 sum_(t=1)^n (log G_t - log G_(t-1)) = 2 log G_n. $

= Problem 4
Let $x = max(R - 1, 0)$. The hypotheses give $0 <= x <= T Delta$ and, since $Delta <= 1$, also $x <= (8 log T) / Delta$. Thus $x^2 <= 8 T log T$ and
$ R <= 1 + x <= 1 + sqrt(8 T log T). $

= Problem 5
We use $x log(x \/ y) >= x - y$ with $y = 1 \/ 2$, for $x = p$ and $x = 1 - p$. Adding the two,
$ p log(2 p) + (1 - p) log(2 (1 - p)) >= 0, $
that is, $p log p + (1 - p) log(1 - p) >= -log 2$. Consequently
$ "kl"(p, q) >= -log 2 + p log(1 / q) + (1 - p) log(1 / (1 - q)) >= p log(1 / q) - log 2. $

= Problem 6
By AM-GM, $abs(X)^3 <= (3 X^2 + X^4) / (2 sqrt(3))$, so $E[abs(X)^3] <= 6 / (2 sqrt(3)) = sqrt(3)$. By Cauchy-Schwarz,
$ 1 = E[X^2]^2 <= E[abs(X)] dot E[abs(X)^3] <= sqrt(3) E[abs(X)]. $
Divide by $sqrt(3)$.
