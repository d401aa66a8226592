#set page(margin: 2.5cm)
#set par(justify: true)
#let kl = math.op("kl")

#align(center)[*Multi-armed bandits: homework*]

= Problem 1

Let $S = sum_(i=1)^n X_i$. For $lambda > 0$, independence and $1 + x <= e^x$ give
$ EE[e^(lambda S)] = (1 + p (e^lambda - 1))^n <= exp(n p (e^lambda - 1)). $
By Markov's inequality,
$ PP(S >= 2 n p) <= exp(n p (e^lambda - 1 - 2 lambda)). $
Choose $lambda = 2 / 3$. Since $e^(2\/3) <= 2$, the bracket is at most $2 - 1 - 4 / 3 = -1 / 3$. Hence $PP(S >= 2 n p) <= e^(-n p \/ 3)$.

= Problem 2

We integrate the two-sided tail bound $PP(|X| >= t) <= 2 exp(-t^2 / (2 sigma^2))$, substituting $u = t^2 / (2 sigma^2)$:
$ EE[X^4] &= integral_0^oo 4 t^3 PP(|X| >= t) dif t \
  &<= 8 integral_0^oo t^3 exp(-t^2 / (2 sigma^2)) dif t \
  &= 16 sigma^4 integral_0^oo u e^(-u) dif u \
  &= 16 sigma^4. $

= Problem 3

For $x in [t - 1, t]$ we have $e^(-t Delta^2 \/ 2) <= e^(-x Delta^2 \/ 2)$. Therefore
$ sum_(t=1)^n Delta e^(-t Delta^2 \/ 2) &<= sum_(t=1)^n integral_(t-1)^t Delta e^(-x Delta^2 \/ 2) dif x \
  &= 2 / Delta (1 - e^(-n Delta^2 \/ 2)) \
  &<= 2 / Delta. $

= Problem 4

Averaging the two hypotheses and using $Delta <= 1$,
$ R <= (3 Delta) / 2 + 1 / 2 (T Delta + (16 log T) / Delta) <= 3 + 1 / 2 (T Delta + (16 log T) / Delta). $
By the AM-GM inequality,
$ 1 / 2 (T Delta + (16 log T) / Delta) <= sqrt(T Delta dot (16 log T) / Delta) = 4 sqrt(T log T). $
The gap has cancelled, and $R <= 3 + 4 sqrt(T log T)$.

= Problem 5

Let $phi(u) = u log u - u + 1$, which is nonnegative for $u > 0$. The linear terms cancel in
$ kl(p, q) = q phi(p / q) + (1 - q) phi((1 - p) / (1 - q)) >= q phi(p / q). $
We have $phi(1) = phi'(1) = 0$ and $phi''(u) = 1 / u >= 1$ on $(0, 1]$, so $phi(u) >= (1 - u)^2 / 2$ there. As $p / q < 1$,
$ kl(p, q) >= q / 2 (1 - p / q)^2 = (q - p)^2 / (2 q). $

= Problem 6

Let $M = max_i X_i$ and $lambda > 0$. By Jensen's inequality and the subgaussian bound,
$ exp(lambda EE[M]) <= EE[max_i e^(lambda X_i)] <= sum_(i=1)^n EE[e^(lambda X_i)] <= n e^(lambda^2 \/ 2). $
Thus $EE[M] <= (log n) / lambda + lambda / 2$, and $lambda = sqrt(2 log n)$ gives $EE[M] <= sqrt(2 log n)$.
