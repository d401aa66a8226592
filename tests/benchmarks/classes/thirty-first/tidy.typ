#set page(margin: 2.2cm)
#set par(justify: true)
#let kl = math.op("kl")

#align(center)[*Bandit theory: written homework*]

= Problem 1

Write $S = sum_(i=1)^n X_i$. For $0 < lambda < 1$, independence gives $EE[e^(lambda S)] = (1 - lambda)^(-n)$, so by Markov's inequality
$ PP(S >= 3 n) <= (e^(-3 lambda) / (1 - lambda))^n. $
Choose $lambda = 3/5$. Since $5/2 < e$,
$ PP(S >= 3 n) <= (5/2 e^(-9/5))^n <= e^(-(4 n)/5). $

= Problem 2

A subgaussian variable satisfies $PP(abs(X) > t) <= 2 exp(-t^2 / (2 sigma^2))$ for $t >= 0$. Integrating the tail, with $u = t^2 / (2 sigma^2)$,
$ EE[X^4] &= integral_0^oo 4 t^3 PP(abs(X) > t) dif t \
  &<= 8 integral_0^oo t^3 exp(-t^2 / (2 sigma^2)) dif t \
  &= 16 sigma^4 integral_0^oo u e^(-u) dif u \
  &= 16 sigma^4. $

= Problem 3

Let $B_t = 1 + sum_(s=1)^t a_s$, with $B_0 = 1$. For $x$ between $B_(t-1)$ and $B_t$ we have $x <= B_t$, hence
$ a_t / B_t^(3/2) <= integral_(B_(t-1))^(B_t) x^(-3/2) dif x = 2 / sqrt(B_(t-1)) - 2 / sqrt(B_t). $
The right side telescopes:
$ sum_(t=1)^n a_t / B_t^(3/2) <= 2 - 2 / sqrt(B_n) <= 2. $

= Problem 4

Consider $f(x) = x^2 - c^2 x - c^2 L$. Squaring the hypothesis shows $f(R) <= 0$. At $x_0 = c sqrt(L) + c^2$,
$ f(x_0) = x_0 (x_0 - c^2) - c^2 L = c^3 sqrt(L) >= 0. $
The function $f$ is strictly increasing for $x >= c^2 / 2$, and $x_0$ is in that range. So $f(x) > 0$ for every $x > x_0$, which forces $R <= c sqrt(L) + c^2$.

= Problem 5

Put $overline(p) = 1 - p$ and $overline(q) = 1 - q$. From $-log x >= 1 - x$,
$ kl(p, q) &= -2 p log sqrt(q / p) - 2 overline(p) log sqrt(overline(q) / overline(p)) \
  &>= 2 p - 2 sqrt(p q) + 2 overline(p) - 2 sqrt(overline(p) thin overline(q)) \
  &= (sqrt(p) - sqrt(q))^2 + (sqrt(overline(p)) - sqrt(overline(q)))^2. $
The last step uses $p + overline(p) = q + overline(q)$.

= Problem 6

Let $g(x) = 1$ if $x > mu / 2$ and $g(x) = 0$ otherwise. It is nondecreasing with $g(0) = 0$ and $g(1) = 1$, so on $[0, 1]$ it lies above its chord: $g(x) >= x$. Taking expectations,
$ PP(X > mu / 2) = EE[g(X)] >= EE[X] = mu. $
Since $2 - mu > 1$, we have $mu >= mu / (2 - mu)$, and the claim follows.
