#set page(paper: "a4")
#set text(size: 11pt)

= Problem 1

(a) The Poisson moment generating function is $M(s) = exp(mu (e^s - 1))$.

(b) By Markov, $P(X >= 2 mu) <= M(s) e^(-2 s mu)$ for each $s > 0$.

(c) Take $s = log 2$ in (b) and use (a): $P(X >= 2 mu) <= (e / 4)^mu$.

(d) Since $e^4 < 55 < 64$, we have $e^(4 / 3) < 4$, that is $e / 4 < e^(-1 / 3)$.

(e) From (c) and (d), $P(X >= 2 mu) <= e^(-mu / 3)$.

= Problem 2

(a) Put $Z = X / sigma$. It is 1-subgaussian, so $P(|Z| >= z) <= 2 exp(-z^2 / 2)$ for $z >= 0$.

(b) Put $W = Z^2$. By (a), $P(W >= w) <= 2 exp(-w / 2)$ for $w >= 0$.

(c) Integrating the tail,
$ E[W^2] = integral_0^oo 2 w P(W >= w) dif w <= 4 integral_0^oo w exp(-w / 2) dif w = 16. $

(d) So $E[X^4] = sigma^4 E[W^2] <= 16 sigma^4$.

= Problem 3

(a) Let $b_t = sqrt(a_1 + dots + a_t)$ and $b_0 = 0$, so that $a_t = b_t^2 - b_(t-1)^2$.

(b) From $(b_t - b_(t-1))^2 >= 0$ we get $b_(t-1)^2 >= 2 b_t b_(t-1) - b_t^2$.

(c) By (a) and (b), $a_t <= 2 b_t (b_t - b_(t-1))$.

(d) Divide by $b_t > 0$ and sum:
$ sum_(t=1)^n a_t / b_t <= 2 sum_(t=1)^n (b_t - b_(t-1)) = 2 b_n. $

= Problem 4

(a) For $v >= 0$, $1 - e^(-v) <= v$.

(b) Integrate (a) from $0$ to $u >= 0$: $u - 1 + e^(-u) <= u^2 / 2$.

(c) Put $u = eta X >= 0$ and take expectations: $E[e^(-eta X)] - 1 <= -eta E[X] + eta^2 / 2 E[X^2]$.

(d) Also $log E[e^(-eta X)] <= E[e^(-eta X)] - 1$. Together with (c) this is the claim.

= Problem 5

(a) If $R = 0$ or $L = 0$ the claim is immediate (for $L = 0$ the hypothesis says $R^2 <= 4 c R$). Let both be positive.

(b) Square the hypothesis and divide by $R$:
$ R <= (4 c L) / R + 4 c. $

(c) We have $R <= 2 sqrt(c (L + R))$ and $2 sqrt(c (L + R)) >= 2 sqrt(c L)$, hence $R >= 2 sqrt(c L)$.

(d) By (c), $(4 c L) / R <= 2 sqrt(c L)$.

(e) Insert (d) in (b): $R <= 2 sqrt(c L) + 4 c$.

= Problem 6

(a) Let $phi(u) = u log u - u + 1$, which is nonnegative for $u > 0$. The linear terms cancel in
$ "kl"(p, q) = q phi(p / q) + (1 - q) phi((1 - p) / (1 - q)). $

(b) Dropping the second term, $"kl"(p, q) >= q phi(p / q)$.

(c) $phi(1) = phi'(1) = 0$, and $phi''(u) = 1 / u >= 1$ for $0 < u <= 1$. So $phi(u) >= (1 - u)^2 / 2$ there.

(d) As $p / q < 1$, (b) and (c) give
$ "kl"(p, q) >= q / 2 (1 - p / q)^2 = (q - p)^2 / (2 q). $
