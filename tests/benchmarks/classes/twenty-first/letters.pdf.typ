#set page(paper: "a4")
#set text(size: 11pt)

= Problem 1

(a) Let $M = max_i X_i$. By memorylessness, the gaps between consecutive order statistics (starting from $0$) are exponential with rates $n, n - 1, dots, 1$.

(b) $M$ is the sum of the gaps, so $E[M] = sum_(k=1)^n 1 / k$.

(c) Comparing with an integral, $sum_(k=1)^n 1 / k <= 1 + log n$.

(d) Since $e <= 4 n$, we have $1 + log n = log(e n) <= log(4 n^2) = 2 log(2 n)$.

(e) By (b), (c) and (d), $E[M] <= 2 log(2 n)$.

= Problem 2

(a) Let $Y = abs(X)$ and $m_k = E[Y^k]$, so $m_2 = 1$ and $m_4 <= 3$.

(b) By Cauchy-Schwarz, $m_2^2 <= m_1 m_3$.

(c) By Cauchy-Schwarz again, $m_3^2 <= m_2 m_4 <= 3$.

(d) Insert (c) in (b): $1 <= sqrt(3) m_1$. So $E[abs(X)] >= 1 / sqrt(3)$.

= Problem 3

(a) Let $T_t = 1 + sum_(s=1)^t a_s$ and $r_t = a_t / T_(t-1)$. Then $0 <= r_t <= 1$.

(b) $1 + r_t = T_t / T_(t-1)$, so $product_(t=1)^n (1 + r_t) = T_n$.

(c) For $0 <= r <= 1$ we have $exp(r / 2) <= 1 + r$: it holds at both ends, and the left side is convex.

(d) By (b) and (c),
$ exp(1 / 2 sum_(t=1)^n r_t) <= T_n. $

(e) Take logarithms: $sum_(t=1)^n r_t <= 2 log T_n$.

= Problem 4

(a) $Q = sum_(i=1)^n X_i^2$ is chi-squared, with $E[exp(-s Q)] = (1 + 2 s)^(-n / 2)$ for $s > 0$.

(b) By Markov, $P(Q <= n (1 - epsilon)) <= exp(s n (1 - epsilon)) E[exp(-s Q)]$.

(c) $log(1 + 2 s) >= 2 s - 2 s^2$, so (a) is at most $exp(-n s + n s^2)$.

(d) By (b) and (c), $P(Q <= n (1 - epsilon)) <= exp(n s^2 - n s epsilon)$.

(e) With $s = epsilon / 2$ this is $exp(-(n epsilon^2) / 4)$.

= Problem 5

(a) Let $eta = min(1 / 2, sqrt(A / B))$. This is an allowed value.

(b) Since $eta <= sqrt(A / B)$, we have $eta B <= sqrt(A B)$.

(c) For the same reason, $A / eta <= A sqrt(B / A) = sqrt(A B)$.

(d) Adding (b) and (c), $R <= 2 sqrt(A B) <= 2 sqrt(A B) + 2 A$.

= Problem 6

(a) For $x, y > 0$, the bound $log z >= 1 - 1 / z$ at $z = sqrt(x / y)$ gives $x log(x / y) >= 2 x - 2 sqrt(x y)$.

(b) Use (a) for $(p, q)$ and for $(1 - p, 1 - q)$ and add:
$ "kl"(p, q) >= 2 - 2 sqrt(p q) - 2 sqrt((1 - p) (1 - q)). $

(c) Write $2 = p + q + (1 - p) + (1 - q)$. Then the right side of (b) is
$ (sqrt(p) - sqrt(q))^2 + (sqrt(1 - p) - sqrt(1 - q))^2. $
