#set page(margin: 2cm)

= Problem 1
For $a, b >= 0$ one has $(a + b)^2 >= a^2 + b^2$. Hence
$ P(X >= t) = 1/sqrt(2 pi) integral_0^oo e^(-(t + s)^2 / 2) dif s <= e^(-t^2 / 2) dot 1/sqrt(2 pi) integral_0^oo e^(-s^2 / 2) dif s = 1/2 e^(-t^2 / 2), $
since half of the Gaussian mass lies on the positive axis.

= Problem 2
Since $X >= 0$, we have $-lambda X <= -lambda X + lambda^2 X^2 / 2$, and since $X^2 <= X$ this is at most $c X$, where $c = -lambda + lambda^2 / 2$. The exponential is increasing, so $E[e^(-lambda X)] <= E[e^(c X)]$. It is also convex, so by Jensen's inequality we can move the expectation inside:
$ E[e^(c X)] <= e^(c E[X]) = e^(-lambda mu + lambda^2 mu / 2). $

= Problem 3
Set $z_t = 1 + sum_(s=1)^t a_s$, so that $z_0 = 1$ and $1 <= z_t / z_(t-1) <= 2$. On the interval $[1, 2]$ the function $2 log y - (y - 1)$ has derivative $2 / y - 1 >= 0$ and starts from zero, so $y - 1 <= 2 log y$ there. Thus
$ sum_(t=1)^n a_t / z_(t-1) = sum_(t=1)^n (z_t / z_(t-1) - 1) <= 2 sum_(t=1)^n log(z_t / z_(t-1)) = 2 log z_n. $

= Problem 4
Let $B = sqrt(8 T log T)$, and write $T Delta = kappa B$ with $kappa > 0$. Then $(8 log T) / Delta = B / kappa$, and the hypotheses imply $R <= kappa B$ and $R <= 1 + B / kappa$. Use the former if $kappa <= 1$ and the latter if $kappa > 1$. In each case $R <= 1 + B$.

= Problem 5
The divergence is cross-entropy minus entropy. The cross-entropy is
$ p log(1/q) + (1 - p) log(1/(1 - q)) >= p log(1/q), $
both terms being positive. The entropy of a Bernoulli variable is at most $log 2$. Subtracting, $"kl"(p, q) >= p log(1/q) - log 2$.

= Problem 6
Write $m = E[abs(X)]$. Hölder with the conjugate pair $(3/2, 3)$ gives
$ 1 = E[abs(X)^(2/3) abs(X)^(4/3)] <= m^(2/3) (E[X^4])^(1/3) <= (3 m^2)^(1/3). $
So $3 m^2 >= 1$, and as $m >= 0$ we conclude $m >= 1/sqrt(3)$.
