#set page(margin: 2.5cm)
#set par(justify: true)
#let kl = math.op("kl")

#align(center)[*Concentration and online learning: sheet 6*]

= Problem 1

For $lambda > 0$, Markov's inequality and the Poisson moment generating function give
$ PP(X >= 2 mu) <= e^(-2 lambda mu) EE[e^(lambda X)] = exp(mu (e^lambda - 1 - 2 lambda)). $
Choose $lambda = 1 / 2$. Because $sqrt(e) < 1.65$, the bracket equals $sqrt(e) - 2 < -0.35$. Hence
$ PP(X >= 2 mu) <= e^(-0.35 mu) <= e^(-mu / 3). $

= Problem 2

For every real $y$ we have $e^y + e^(-y) >= y^4 / 12$, since the odd powers cancel and the even ones are nonnegative. Take $y = (2 X) / sigma$ and use the subgaussian property twice:
$ 4 / (3 sigma^4) EE[X^4] <= EE[e^((2 X) / sigma)] + EE[e^(-(2 X) / sigma)] <= 2 e^2. $
Thus $EE[X^4] <= 3 / 2 e^2 sigma^4 <= 16 sigma^4$, as $e^2 < 9$.

= Problem 3

Write $S_t = sum_(s=1)^t a_s$ and $S_0 = 0$. The function $1 / sqrt(x)$ is decreasing, so
$ sum_(t=1)^n a_t / sqrt(S_t) &= sum_(t=1)^n integral_(S_(t-1))^(S_t) 1 / sqrt(S_t) dif x \
  &<= integral_0^(S_n) 1 / sqrt(x) dif x \
  &= 2 sqrt(S_n). $

= Problem 4

Set $Y = eta X >= 0$. Taylor's formula has a nonpositive cubic remainder here, so $e^(-Y) <= 1 - Y + Y^2 / 2$. With $log z <= z - 1$,
$ log EE[e^(-Y)] &<= EE[e^(-Y)] - 1 \
  &<= -EE[Y] + 1 / 2 EE[Y^2] \
  &= -eta EE[X] + eta^2 / 2 EE[X^2]. $

= Problem 5

Squaring gives $R^2 - 4 c R - 4 c L <= 0$, so $R$ is at most the larger root of this quadratic:
$ R <= (4 c + sqrt(16 c^2 + 16 c L)) / 2 <= (4 c + 4 c + 4 sqrt(c L)) / 2 = 2 sqrt(c L) + 4 c. $
The second step is the subadditivity of the square root.

= Problem 6

The function $f(x) = kl(x, q)$ satisfies $f(q) = f'(q) = 0$ and $f''(x) = 1 / (x (1 - x))$. By Taylor's theorem, for some $xi in (p, q)$,
$ kl(p, q) = (q - p)^2 / (2 xi (1 - xi)). $
Since $xi < q$, we have $xi (1 - xi) <= q (1 - q)$. Therefore
$ kl(p, q) >= (q - p)^2 / (2 q (1 - q)) >= (q - p)^2 / (2 q). $
