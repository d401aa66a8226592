#set document(title: "Homework 4")
#set par(justify: true)
#let kl = math.op("kl")

= Problem 1

Let $h(s) = e^(s^2 / 2) P(X >= s)$. For $s >= 0$,
$ s P(X >= s) <= 1 / sqrt(2 pi) integral_s^oo x e^(-x^2 / 2) dif x = e^(-s^2 / 2) / sqrt(2 pi). $
Therefore
$ h'(s) = s e^(s^2 / 2) P(X >= s) - 1 / sqrt(2 pi) <= 0. $
So $h(t) <= h(0) = 1 / 2$, which says that $P(X >= t) <= 1 / 2 e^(-t^2 / 2)$.

= Problem 2

The subgaussian tail bound is $P(|X| >= u) <= 2 exp(-u^2 / (2 sigma^2))$. With $u = sigma sqrt(2 v)$,
$ E[X^4] &= integral_0^oo 4 u^3 P(|X| >= u) dif u \
  &<= 8 integral_0^oo u^3 exp(-u^2 / (2 sigma^2)) dif u \
  &= 16 sigma^4 integral_0^oo v e^(-v) dif v = 16 sigma^4. $

= Problem 3

Put $x = (q - p) / q in (0, 1)$, so that $p = q (1 - x)$. Since $log v >= 1 - 1 / v$,
$ (1 - p) log((1 - p) / (1 - q)) >= q - p = q x. $
Hence
$ kl(p, q) >= q ((1 - x) log(1 - x) + x) = q sum_(k=2)^oo x^k / (k (k - 1)). $
All terms are positive. Keeping the first, $kl(p, q) >= (q x^2) / 2 = (q - p)^2 / (2 q)$.

= Problem 4

Set $S_0 = 0$. By AM-GM, $2 sqrt(S_(t-1) S_t) <= S_(t-1) + S_t$, so
$ a_t = S_t - S_(t-1) <= 2 S_t - 2 sqrt(S_(t-1) S_t). $
Divide by $sqrt(S_t)$ and sum:
$ sum_(t=1)^n a_t / sqrt(S_t) <= 2 sum_(t=1)^n (sqrt(S_t) - sqrt(S_(t-1))) = 2 sqrt(S_n). $

= Problem 5

The function $g(x) = x exp(-(m x^2) / 4)$ has derivative $(1 - (m x^2) / 2) exp(-(m x^2) / 4)$, so its maximum over $x > 0$ is at $x = sqrt(2 / m)$. Thus
$ g(Delta) <= sqrt(2 / (e m)) <= 1 / sqrt(m), $
and, as $Delta <= 1$,
$ R <= m Delta + n g(Delta) <= m + n / sqrt(m). $

= Problem 6

By independence, and substituting $v = 1 - e^(-u)$,
$ E[max_i X_i] = integral_0^oo (1 - (1 - e^(-u))^n) dif u = integral_0^1 (1 - v^n) / (1 - v) dif v = sum_(k=1)^n 1 / k. $
Since $1 / x$ is decreasing, $1 / k <= integral_k^(k+1) (dif x) / x$. Therefore
$ E[max_i X_i] <= log(n + 1) <= log(2 n) <= 1 + log n. $
