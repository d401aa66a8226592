#set text(size: 11pt)
#set par(justify: true)
#align(center)[*Bandit theory: exercise sheet*]

== Problem 1
Write $S$ for the survival function and $f$ for the density of $X$. The ratio $f(x + t) \/ f(x) = exp(-t x - t^2 \/ 2)$ is decreasing in $x$ (monotone likelihood ratio), so on $x >= 0$ it is at most its value $exp(-t^2 \/ 2)$ at zero. Hence
$ S(t) = integral_0^oo f(x + t) dif x <= exp(-t^2 \/ 2) S(0), $
and $S(0) = 1 \/ 2$.

== Problem 2
Let $N$ be Poisson with mean $mu$, so that $EE e^(-lambda N) = exp(mu (e^(-lambda) - 1))$. Our variable does no worse than $N$: the secant bound $e^(-lambda X) <= 1 + (e^(-lambda) - 1) X$ gives
$ EE e^(-lambda X) <= 1 + mu (e^(-lambda) - 1) <= EE e^(-lambda N). $
It remains to see that $e^(-lambda) - 1 <= -lambda + lambda^2 \/ 2$. The two sides agree at zero, and their derivatives satisfy $-e^(-lambda) <= -1 + lambda$. Multiply by $mu >= 0$ and exponentiate.

== Problem 3
Let $B_t = 1 + a_1 + dots + a_t$, with $B_0 = 1$. Since every $a_t <= 1$, each step at most doubles the budget, so $B_n <= 2 B_(t-1)$ for every $t <= n$. This allows a common denominator:
$ sum_(t=1)^n a_t / B_(t-1) <= 2 / B_n sum_(t=1)^n a_t = 2 (1 - 1 / B_n) <= 2 log B_n, $
by the standard inequality $1 - 1 \/ x <= log x$.

== Problem 4
Put $alpha = T Delta$ and $beta = (8 log T) \/ Delta$, both positive. Then $R <= alpha < 1 + alpha$ and $R <= 1 + beta$. If $alpha <= beta$, then $alpha <= sqrt(alpha beta)$; otherwise $beta <= sqrt(alpha beta)$. So in any event
$ R <= 1 + sqrt(alpha beta) = 1 + sqrt(8 T log T). $

== Problem 5
Substitute $p = (1 + z) \/ 2$ with $abs(z) < 1$. Then
$ p log p + (1 - p) log(1 - p) = -log 2 + sum_(k >= 1) z^(2 k) / (2 k (2 k - 1)) >= -log 2, $
by the power series of the logarithm. To obtain $"kl"(p, q)$ we add $p log(1 \/ q)$ and the positive number $-(1 - p) log(1 - q)$, so the claim follows.

== Problem 6
Apply the generalised Hölder inequality to three factors, each with exponent 3:
$ EE X^2 = EE [abs(X)^(1 \/ 3) dot abs(X)^(1 \/ 3) dot abs(X)^(4 \/ 3)] <= (EE abs(X) dot EE abs(X) dot EE X^4)^(1 \/ 3). $
Thus $1 <= 3 (EE abs(X))^2$, that is, $EE abs(X) >= 1 \/ sqrt(3)$.
