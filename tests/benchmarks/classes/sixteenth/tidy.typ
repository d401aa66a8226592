#set page(margin: 2.2cm)
#set par(justify: true)
#let kl = math.op("kl")

#align(center, text(15pt)[*Homework 16*])

= Problem 1

By convexity, $e^(-lambda X) <= 1 - X + X e^(-lambda)$. Also $e^(-lambda) <= 1 - lambda + lambda^2 / 2 <= 1 - lambda / 2$. Hence
$ EE[e^(-lambda X)] &<= 1 - mu + mu e^(-lambda) \
  &<= 1 - (lambda mu) / 2 \
  &<= exp(-(lambda mu) / 2). $

= Problem 2

Let $M = max_(1 <= i <= n) X_i$. The variables are i.i.d., so
$ PP(M <= (ln n) / 2) &= (1 - PP(X_1 > (ln n) / 2))^n \
  &= (1 - 1 / sqrt(n))^n \
  &<= e^(-sqrt(n)), $
where the last step is $1 + x <= e^x$.

= Problem 3

The gap between $1 slash x$ and its tangent at $mu$ is
$ 1 / x - (2 mu - x) / mu^2 = (x - mu)^2 / (mu^2 x). $
Put $x = X >= a$ and take expectations:
$ EE[1 / X] - 1 / mu &= 1 / mu^2 EE[(X - mu)^2 / X] \
  &<= sigma^2 / (a mu^2). $

= Problem 4

Let $G$ be geometric, with $PP(G >= t) = gamma^(t - 1)$ for $t >= 1$ and mean $1 slash (1 - gamma)$. Then
$ sum_(t=1)^T gamma^t / sqrt(t) &<= sum_(t=1)^oo (PP(G >= t)) / sqrt(t) \
  &= EE[sum_(t=1)^G 1 / sqrt(t)] \
  &<= 2 EE[sqrt(G)] \
  &<= 2 sqrt(EE[G]) = 2 / sqrt(1 - gamma), $
by Jensen's inequality for the square root.

= Problem 5

Solve for $R$, noting that $1 - eta >= 1 slash 2$ and that both numerators are nonnegative:
$ R &<= (eta L) / (1 - eta) + (ln K) / (eta (1 - eta)) \
  &<= 2 eta L + (2 ln K) / eta. $

= Problem 6

The divergence is a distance between the two coins, so $kl(q, p) = kl(p, q)$. With Pinsker's inequality,
$ kl(p, q) + kl(q, p) &= 2 kl(p, q) \
  &>= 2 dot 2 (p - q)^2 \
  &= 4 (p - q)^2. $
