#set document(title: "Sheet 5")
#set par(justify: true)

= Problem 1

Substituting $x = t + u$ in the Gaussian integral,
$ PP(X >= t) &= 1 / sqrt(2 pi) integral_0^oo exp(- t^2 / 2 - t u - u^2 / 2) dif u \
  &<= exp(- t^2 / 2) dot 1 / sqrt(2 pi) integral_0^oo exp(- u^2 / 2) dif u \
  &= 1 / 2 exp(- t^2 / 2), $
where the inequality holds because $t u >= 0$.

= Problem 2

We have $1 / (1 + X) = integral_0^1 (1 - u)^X dif u$ and $EE[(1 - u)^X] = (1 - p u)^n$. From $1 - x <= e^(-x)$ we get $(1 - p u)^n <= e^(-(n + 1) p u)$. Therefore
$ EE[1 / (1 + X)] &= integral_0^1 (1 - p u)^n dif u \
  &<= integral_0^oo e^(-(n + 1) p u) dif u \
  &= 1 / ((n + 1) p). $

= Problem 3

Since $1 / sqrt(x)$ is decreasing,
$ sum_(s=1)^(N_i) 1 / sqrt(s) <= integral_0^(N_i) 1 / sqrt(x) dif x = 2 sqrt(N_i). $
By Jensen's inequality for the concave square root,
$ sum_(i=1)^K 2 sqrt(N_i) <= 2 K sqrt(1 / K sum_(i=1)^K N_i) = 2 sqrt(K T). $

= Problem 4

Let $S = L + R > 0$ and $eta = min(1 / 2, sqrt(a / S))$. If $eta = 1 / 2$, that is if $S <= 4 a$, then already $R <= S <= 4 a$. Otherwise $eta = sqrt(a / S)$, and the hypothesis gives
$ R <= 2 sqrt(a S) <= 2 sqrt(a L) + 2 sqrt(a R) <= 2 sqrt(a L) + 2 a + R / 2, $
by subadditivity of the square root and AM-GM. Rearranging, $R <= 4 sqrt(a L) + 4 a$.

= Problem 5

For $x, y > 0$, the inequality $log z <= z - 1$ at $z = sqrt(y / x)$ gives
$ x log(x / y) >= 2 x - 2 sqrt(x y) = (sqrt(x) - sqrt(y))^2 + x - y. $
Apply this to the pairs $(p, q)$ and $(1 - p, 1 - q)$ and add. The terms $p - q$ and $q - p$ cancel, leaving
$ "kl"(p, q) >= (sqrt(p) - sqrt(q))^2 + (sqrt(1 - p) - sqrt(1 - q))^2. $

= Problem 6

Let $M = max_i X_i$. By Jensen's inequality,
$ exp(1 / 2 EE[M]) <= EE[max_i exp(X_i / 2)] <= sum_(i=1)^n EE[exp(X_i / 2)] = 2 n, $
since $EE[e^(lambda X_i)] = 1 / (1 - lambda)$ for $lambda < 1$. Taking logarithms, $EE[M] <= 2 log(2 n)$.
