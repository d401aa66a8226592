#set page(paper: "a4")
#set text(size: 11pt)
#let kl = math.op("kl")

#align(center)[*Bandits and concentration: homework*]

= Problem 1

Let $S = sum_(i=1)^n X_i$ and $lambda = 1 \/ epsilon$. For each $i$,
$ E[e^(-lambda X_i)] = (1 - e^(-lambda)) / lambda <= epsilon. $
By Markov's inequality and independence,
$ P(S <= n epsilon) <= e^(lambda n epsilon) E[e^(-lambda S)] <= e^n epsilon^n = (e epsilon)^n. $

= Problem 2

Let $S_k$ be the sum of the first $k$ variables, with $S_0 = 0$. Variances add, so $E[S_k^2] <= k$. In the expansion of $(S_(k-1) + X_k)^4$, the terms linear in either summand have mean zero by independence. Thus
$ E[S_k^4] - E[S_(k-1)^4] = 6 E[S_(k-1)^2] E[X_k^2] + E[X_k^4] <= 6 (k - 1) + 1. $
Summing over $k$,
$ E[S_n^4] <= 3 n (n - 1) + n <= 3 n^2. $

= Problem 3

The two factors $t$ and $n + 1 - t$ are positive and always add up to $n + 1$. By the inequality of arithmetic and geometric means,
$ 1 / sqrt(t (n + 1 - t)) <= 2 / (t + (n + 1 - t)) = 2 / (n + 1). $
There are $n$ terms, so
$ sum_(t=1)^n 1 / sqrt(t (n + 1 - t)) <= (2 n) / (n + 1) <= 4. $

= Problem 4

For $0 < eta <= 1\/2$ the hypothesis rearranges to
$ R <= (A \/ eta + eta L) / (1 - eta) <= (2 A) / eta + 2 eta L. $

*Case $L >= 4 A$.* Here $eta = sqrt(A \/ L)$ is allowed, and gives $R <= 4 sqrt(A L)$.

*Case $L < 4 A$.* Here $L <= 2 sqrt(A L)$, and $eta = 1\/2$ gives $R <= 4 A + L <= 4 A + 2 sqrt(A L)$.

In both cases $R <= 4 sqrt(A L) + 4 A$.

= Problem 5

The function $f(x) = kl(x, q)$ satisfies $f(q) = f'(q) = 0$. For $p <= x <= q$,
$ f''(x) = 1 / x + 1 / (1 - x) >= 1 / q. $
By Taylor's theorem there is a $xi$ between $p$ and $q$ with
$ kl(p, q) = 1/2 f''(xi) (q - p)^2 >= (q - p)^2 / (2 q). $

= Problem 6

For $t >= a > 0$, the subgaussian tail bound gives
$ P(X > t) <= e^(-t^2 \/ (2 sigma^2)) <= t / a e^(-t^2 \/ (2 sigma^2)). $
Integrating over $t$,
$ E[max(X - a, 0)] = integral_a^oo P(X > t) dif t <= sigma^2 / a e^(-a^2 \/ (2 sigma^2)). $
