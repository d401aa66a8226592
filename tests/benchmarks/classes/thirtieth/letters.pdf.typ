#set page(margin: 2.2cm)

= Problem 1

Let $Y_i = X_i \/ epsilon$ and $B = E[e^(-Y_1)]$. Let $A$ be the event $sum_i Y_i <= n$, which is the event in the question.

(a) $Y_i$ has density at most $epsilon$ on $[0, oo)$, so $B <= integral_0^oo epsilon e^(-y) dif y = epsilon$.

(b) On $A$, $exp(n - sum_i Y_i) >= 1$.

(c) By (b), Markov's inequality and independence, $P(A) <= e^n B^n$.

(d) By (a) and (c), $P(A) <= (e epsilon)^n$.

= Problem 2

Let $S = sum_i X_i$, $U = E[X_1^2]$ and $V = E[X_1^4]$.

(a) $0 <= U <= 1$ and $V <= 1$, because $|X_1| <= 1$.

(b) In the expansion of $S^4$, a product in which some index appears only once has mean 0, by independence.

(c) The others are $n$ fourth powers and $3 n (n - 1)$ products of two different squares, so $E[S^4] = n V + 3 n (n - 1) U^2$.

(d) By (a), $E[S^4] <= 3 n^2 - 2 n <= 3 n^2$.

= Problem 3

Let $W$ be the sum, $k$ the integer part of $(n + 1) \/ 2$, and $H = sum_(t=1)^k 1 \/ sqrt(t)$.

(a) By symmetry, $W$ is at most twice the sum of its first $k$ terms.

(b) In these terms $n + 1 - t >= k$, so $W <= 2 H \/ sqrt(k)$.

(c) Since $1 \/ sqrt(x)$ is decreasing,
$ H <= integral_1^(k+1) 1 / sqrt(x) dif x = 2 sqrt(k + 1) - 2. $

(d) $sqrt(k + 1) <= sqrt(k) + 1$, so $H <= 2 sqrt(k)$, and (b) gives $W <= 4$.

= Problem 4

Let $u = sqrt(A)$ and $v = sqrt(L)$.

(a) Take $eta = u \/ (2 u + v)$. Then $0 < eta <= 1\/2$.

(b) $A \/ eta = 2 u^2 + u v$.

(c) $eta L = u v dot v \/ (2 u + v) <= u v$.

(d) The hypothesis, with (b) and (c), gives $(1 - eta) R <= 2 u^2 + 2 u v$.

(e) The right side is positive and $1 - eta >= 1\/2$, so $R <= 4 u^2 + 4 u v = 4 A + 4 sqrt(A L)$.

= Problem 5

Write $"kl"(p, q) = F + G$, with $F = p log(p \/ q)$ and $G = (1 - p) log((1 - p) / (1 - q))$. Let $u = p \/ q < 1$.

(a) $G >= q - p$, by $log y >= 1 - 1 \/ y$.

(b) So $F + G >= q h(u)$, where $h(u) = u log u - u + 1$.

(c) $h(1) = h'(1) = 0$ and $h''(x) = 1 \/ x >= 1$ on $(0, 1]$, so $h(u) >= (1 - u)^2 \/ 2$.

(d) Hence $"kl"(p, q) >= q (1 - u)^2 \/ 2 = (q - p)^2 \/ (2 q)$.

= Problem 6

Let $Z = max(X - a, 0)$ and $b = a \/ sigma^2$.

(a) $b Z <= e^(b (X - a))$: if $X <= a$ the left side is 0, and otherwise use $z <= e^z$.

(b) $E[e^(b X)] <= e^(b^2 sigma^2 \/ 2)$, since $X$ is subgaussian.

(c) $b^2 sigma^2 \/ 2 - a b = -a^2 \/ (2 sigma^2)$.

(d) Take expectations in (a) and divide by $b$:
$ E[Z] <= sigma^2 / a e^(-a^2 \/ (2 sigma^2)). $
