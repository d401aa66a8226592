#set page(margin: 2cm)

== Problem 1
For $theta > 0$, Chernoff gives
$ PP(X >= 2 mu) <= e^(-2 theta mu) EE[e^(theta X)] = exp(mu (e^theta - 1 - 2 theta)). $
At $theta = ln 2$ this is $exp(mu (1 - ln 4)) = (e / 4)^mu$.

== Problem 2
Apply $ln x <= x - 1$ twice:
$ p ln(p / q) + (1 - p) ln((1 - p) / (1 - q)) &<= p (p / q - 1) + (1 - p) ((1 - p) / (1 - q) - 1) \
  &= (p - q) (p / q - (1 - p) / (1 - q)) \
  &= (p - q)^2 / (q (1 - q)). $

== Problem 3
Let $theta = sqrt(2 ln n)$. By Jensen,
$ exp(theta EE[max_i X_i]) <= sum_(i=1)^n EE[e^(theta X_i)] <= n e^(theta^2 / 2) = n^2. $
Hence $EE[max_i X_i] <= (2 ln n) / theta = sqrt(2 ln n)$.

== Problem 4
On $(t - 1, t]$ we have $1 / sqrt(t) <= 1 / sqrt(x)$, so
$ sum_(t=1)^T 1 / sqrt(t) <= sum_(t=1)^T integral_(t-1)^t 1 / sqrt(x) dif x = integral_0^T 1 / sqrt(x) dif x = 2 sqrt(T). $

== Problem 5
Let $J$ be the indicator of $X > 1 / 2$. Then $1 = EE[X] <= 1 / 2 + EE[X J]$. The expectation of a product factors, so
$ 1 / 2 <= EE[X J] = EE[X] EE[J] = PP(X > 1 / 2). $
Since $v >= 1$, we get $PP(X > 1 / 2) >= 1 / 2 >= 1 / (4 v)$.

== Problem 6
One of $X$ and $-Y$ must be at least $Delta / 2$ on this event. Both are 1-subgaussian, so
$ PP(X - Y >= Delta) <= PP(X >= Delta / 2) + PP(-Y >= Delta / 2) <= 2 exp(-Delta^2 / 8). $
