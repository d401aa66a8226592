#set page(paper: "a4", margin: 2.2cm)
#set text(size: 11pt)

= Problem 1

Call the probability $A = P(X >= 2 mu)$, and let $M(s) = E[e^(s X)] = exp(mu (e^s - 1))$.

(a) By Markov, $A <= e^(-2 s mu) M(s)$ for every $s > 0$.

(b) At $s = log 2$ we have $M(s) = e^mu$, so $A <= e^(-c mu)$ with $c = 2 log 2 - 1$.

(c) $log 2 > 2/3$, so $c > 1/3$.

By (b) and (c), $A <= e^(-mu\/3)$.

= Problem 2

Let $Y = X^2$ and $b = 2 sigma^2$.

(a) Adding the two subgaussian tails, $P(Y >= y) = P(|X| >= sqrt(y)) <= 2 e^(-y\/b)$ for $y >= 0$.

(b) Since $Y >= 0$, $E[Y^2] = integral_0^oo 2 y P(Y >= y) dif y$.

(c) $integral_0^oo y e^(-y\/b) dif y = b^2$.

Together these give $E[X^4] = E[Y^2] <= 4 b^2 = 16 sigma^4$.

= Problem 3

Let $B_t = 1 + a_1 + dots + a_t$, $B_0 = 1$ and $r_t = a_t \/ B_(t-1)$, so that $0 <= r_t <= 1$.

(a) On $[0, 1]$ the concave function $log(1 + r)$ lies above its chord, so $log(1 + r) >= r log 2 >= r\/2$.

(b) $B_t = B_(t-1) (1 + r_t)$, so $B_n = product_(t=1)^n (1 + r_t)$.

By (a) and then (b),
$ sum_(t=1)^n r_t <= 2 sum_(t=1)^n log(1 + r_t) = 2 log B_n, $
which is the claim.

= Problem 4

Let $c = Delta^2 \/ 4$ and $L = log(n c)$. We are given $n c > 1$, so $L > 0$, and $m = ceil(L\/c)$ is a positive integer.

(a) $m <= 1 + L\/c$.

(b) $m c >= L$, so $n e^(-m c) <= 1\/c$.

Then
$ R <= Delta (m + n e^(-m c)) <= Delta (1 + (1 + L)/c) = Delta + 4/Delta (1 + log (n Delta^2)/4). $

= Problem 5

Write $"kl"(p, q) = A + B$, where $A = p log(p\/q)$ and $B = (1 - p) log((1 - p)\/(1 - q))$.

(a) $B >= 0$, as it is a term of a divergence. So $"kl"(p, q) >= A$.

(b) $A = p log(1\/q) + p log p$.

(c) $p log p$ is smallest at $p = 1\/e$, so $p log p >= -1\/e >= -log 2$.

By (a), (b) and (c), $"kl"(p, q) >= p log(1\/q) - log 2$.

= Problem 6

Let $Z = t - X$ and $w = P(Z > 0) = 1 - P(X >= t)$.

(a) $E[Z] = t$ and $E[Z^2] = t^2 + sigma^2$.

(b) $Z <= Z dot 1_(Z > 0)$, so Cauchy–Schwarz gives $E[Z] <= sqrt(w E[Z^2])$.

As $t > 0$ we may square, and $w >= t^2 \/ (t^2 + sigma^2)$. Hence
$ P(X >= t) = 1 - w <= sigma^2 / (sigma^2 + t^2). $
