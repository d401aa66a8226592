#set document(title: "Concentration homework")
#set page(numbering: "1")
#let kl = math.op("kl")

= Problem 1

The terms are positive, so the sum is at most the full series:
$ sum_(t=1)^n t e^(-a t) <= e^(-a) / (1 - e^(-a))^2. $
The numerator is at most $1$. For the denominator, the tangent-line bound for the exponential gives $1 - e^(-a) >= a$. Therefore
$ sum_(t=1)^n t e^(-a t) <= 1 / (1 - e^(-a))^2 <= 1 / a^2. $

= Problem 2

The function $f(x) = kl(x, 2 p)$ vanishes at $2 p$ together with its derivative, and $f''(x) = 1 / (x (1 - x))$. By Taylor's theorem, for some $xi$ between $p$ and $2 p$,
$ kl(p, 2 p) = p^2 / (2 xi (1 - xi)). $
Here $xi >= p$ and $1 - xi >= 1 - 2 p >= 1/2$. The denominator is thus at least $p$, and $kl(p, 2 p) <= p$.

= Problem 3

Let $b = sqrt(2 log(2 n))$ and let $phi$ be the standard normal density. For $x >= 0$ and $u >= 0$ we have $phi(x + u) <= phi(x) e^(-u^2 / 2)$. Integrating over $x >= b$,
$ PP(X_1 >= b + u) <= e^(-u^2 / 2) PP(X_1 >= b). $
The usual tail bound gives $PP(X_1 >= b) <= e^(-b^2 / 2) = 1 / (2 n)$. By symmetry and a union bound,
$ PP(max_(1 <= i <= n) abs(X_i) >= b + u) <= 2 n PP(X_1 >= b + u) <= e^(-u^2 / 2). $

= Problem 4

We first compute the moment without the root:
$ EE[1 / (1 + X)] &= sum_(k=0)^n 1 / (k + 1) binom(n, k) p^k (1 - p)^(n - k) \
  &= 1 / ((n + 1) p) sum_(j=1)^(n+1) binom(n + 1, j) p^j (1 - p)^(n + 1 - j) \
  &<= 1 / ((n + 1) p). $
The square root is concave and increasing, so
$ EE[1 / sqrt(1 + X)] <= sqrt(EE[1 / (1 + X)]) <= 1 / sqrt((n + 1) p). $

= Problem 5

*If $B >= 4 A$,* then $eta = sqrt(A / B)$ is at most $1/2$, and it gives $R <= 2 sqrt(A B)$.

*If $B < 4 A$,* then $sqrt(B) < 2 sqrt(A)$, and $eta = 1/2$ gives
$ R <= 2 A + (sqrt(B) sqrt(B)) / 2 <= 2 A + sqrt(A B). $

In each case $R <= 2 sqrt(A B) + 2 A$.

= Problem 6

The odd moments of $X$ vanish and $EE[X^(2 k)] = 1 / (2 k + 1)$. As $X$ is bounded,
$ EE[e^(lambda X)] = sum_(k=0)^oo lambda^(2 k) / ((2 k + 1)!). $
Pairing consecutive factors, $(2 k + 1)! = product_(j=1)^k 2 j (2 j + 1) >= 6^k k!$. Hence
$ EE[e^(lambda X)] <= sum_(k=0)^oo 1 / (k!) (lambda^2 / 6)^k = e^(lambda^2 / 6). $
