#set page(paper: "a4")
#set par(justify: true)
#let kl = math.op("kl")

#align(center)[*Bandit theory: exercise set*]

== Problem 1
Let $Y$ be another standard normal, independent of $X$. Then $W = (X^2 + Y^2) / 2$ is a standard exponential. The event $abs(X) >= t$ implies $W >= t^2 / 2$, so
$ PP(X >= t) = 1/2 PP(abs(X) >= t) <= 1/2 PP(W >= t^2 / 2) = 1/2 exp(-t^2 / 2). $

== Problem 2
Write $X$ as the convex combination $X dot 1 + (1 - X) dot 0$. Convexity of the exponential gives
$ EE[exp(-lambda X)] <= mu exp(-lambda) + 1 - mu. $
As $lambda > 0$, we have $exp(-lambda) <= 1 - lambda + lambda^2 / 2$, so the right side is at most $1 + z$ with $z = -lambda mu + (lambda^2 mu) / 2$. And $1 + z <= exp(z)$.

== Problem 3
Let $h_t = 1 + sum_(s=1)^t a_s$, with $h_0 = 1$, and $b_t = a_t / h_(t-1)$, so $0 <= b_t <= 1$. From $log(1 + b) >= b - b^2 / 2$ we get
$ log h_n = sum_(t=1)^n log(1 + b_t) >= sum_(t=1)^n b_t - 1/2 sum_(t=1)^n b_t^2 >= 1/2 sum_(t=1)^n b_t, $
because $b_t^2 <= b_t$. Multiply by two.

== Problem 4
Argue by contradiction. Put $c = sqrt(8 T log T) > 0$ and suppose $R > 1 + c$. Then $T Delta > c$ by the first bound, and $(8 log T) / Delta > 1 + c - Delta >= c$ by the second. The product of these two inequalities is $8 T log T > c^2$, which is absurd.

== Problem 5
Separate the terms involving $q$:
$ kl(p, q) = p log(1 / q) - (1 - p) log(1 - q) + (p log p + (1 - p) log(1 - p)). $
The second term, with its sign, is positive. The convex function $x log x$ is above its tangent at $1/2$, that is, $x log x >= x - 1/2 - x log 2$. Adding this at $x = p$ and $x = 1 - p$ shows that the bracket is at least $-log 2$.

== Problem 6
Let $m = EE[abs(X)]$ and $v = "Var"(abs(X)) = 1 - m^2$. The kurtosis condition gives $"Var"(X^2) = EE[X^4] - 1 <= 2$. By the delta method applied to $g(w) = sqrt(w)$ at the mean $w = 1$,
$ v = "Var"(g(X^2)) = g'(1)^2 "Var"(X^2) <= 1/4 dot 2 = 1/2. $
Hence $m^2 >= 1/2 >= 1/3$, and so $m >= 1 / sqrt(3)$.
