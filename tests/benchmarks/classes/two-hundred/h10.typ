#set page(paper: "a4")
#set text(size: 11pt)

= Problem 1

Let $f$ be the density of $X$. We have $f(z + t) = f(z) e^(-t z) e^(-t^2 \/ 2)$, so the tail can be written like an expectation:
$ P(X >= t) = integral_0^oo f(z + t) dif z = e^(-t^2 \/ 2) E[e^(-t X) bold(1)_(X >= 0)]. $
In the event $X >= 0$ the exponential is at most one, then the expectation is at most $P(X >= 0) = 1 \/ 2$.

= Problem 2

For $y >= 0$ it is true that $e^(-y) <= 1 - y + y^2 \/ 2$. Taking $y = lambda X$,
$ E[e^(-lambda X)] <= 1 - lambda mu + lambda^2 / 2 E[X^2]. $
By Jensen $E[X^2] <= (E[X])^2 = mu^2$, and $mu^2 <= mu$ because the mean is in $[0, 1]$. So we arrive to
$ E[e^(-lambda X)] <= 1 - lambda mu + (lambda^2 mu) / 2 <= e^(-lambda mu + lambda^2 mu \/ 2). $

= Problem 3

Call $b_t = 1 + sum_(s=1)^t a_s$ and $z_t = a_t \/ b_(t-1)$. As $b_(t-1) >= 1$, we have $0 <= z_t <= 1$, and for these values
$ log(1 + z_t) >= z_t - z_t^2 / 2 >= z_t / 2. $
But $1 + z_t = b_t \/ b_(t-1)$, so
$ sum_(t=1)^n z_t <= 2 sum_(t=1)^n (log b_t - log b_(t-1)) = 2 log b_n, $
given that $b_0 = 1$.

= Problem 4

Call $L = 8 log T$, that is positive. Exist two possibilities.

- $T Delta^2 <= L$. Then $R <= T Delta = sqrt(T dot T Delta^2) <= sqrt(T L)$.
- $T Delta^2 > L$. Then $L \/ Delta < sqrt(T L)$, and $R <= Delta + L \/ Delta <= 1 + sqrt(T L)$.

In both we obtain $R <= 1 + sqrt(8 T log T)$.

= Problem 5

Fix $p$ and consider the difference
$ D(q) = "kl"(p, q) - p log 1/q = p log p + (1 - p) log (1 - p) - (1 - p) log (1 - q). $
It is increasing in $q$, so it is bigger than its limit when $q -> 0$, which is $-H(p)$. The binary entropy $H$ has maximum $log 2$, therefore $D(q) >= -log 2$.

= Problem 6

We use Hölder in the form $E[U^(2 \/ 3) V^(1 \/ 3)] <= E[U]^(2 \/ 3) E[V]^(1 \/ 3)$ with $U = abs(X)$ and $V = X^4$. The left side is $E[X^2] = 1$. Taking cubes,
$ 1 <= E[abs(X)]^2 E[X^4] <= 3 E[abs(X)]^2, $
and from here $E[abs(X)] >= 1 \/ sqrt(3)$.
