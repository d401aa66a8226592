#set page(paper: "a4")
#set text(size: 11pt)

= Problem 1
Put $x = t + y$ in the tail integral. Since $(t + y)^2 >= t^2 + y^2$ for all real $y$, we can bound the integrand on the whole line:
$ P(X >= t) = 1/2 P(abs(X) >= t) <= 1/2 integral_(-oo)^oo e^(-(t+y)^2 slash 2) / sqrt(2 pi) dif y <= 1/2 e^(-t^2 slash 2) integral_(-oo)^oo e^(-y^2 slash 2) / sqrt(2 pi) dif y. $
The last integral is normalised to one, and this gives the claim.

= Problem 2
Start from $e^(-s) <= 1$ for $s >= 0$ and integrate twice from zero. This gives first $1 - e^(-s) <= s$ and then $e^(-s) <= 1 - s + s^2 slash 2$. Put $s = lambda X$ and average, remembering $X^2 <= X$:
$ E[e^(-lambda X)] <= 1 - lambda mu + (lambda^2 mu) / 2 <= exp(-lambda mu + (lambda^2 mu) / 2). $

= Problem 3
Let $Q_t = 1 + sum_(s=1)^t a_s$ be the accumulated charge, and $r_t = a_t slash Q_(t-1) in [0, 1]$. The function $2 ln(1 + r) - r$ is concave, equal to $0$ at $r = 0$ and to $2 ln 2 - 1 > 0$ at $r = 1$. So it is nonnegative between, and
$ sum_(t=1)^n r_t <= 2 sum_(t=1)^n ln(Q_t / Q_(t-1)) = 2 ln Q_n. $

= Problem 4
Write $A = T Delta$ and $B = 8 ln T slash Delta$, both positive. We know $R - 1 <= A$ and, since $Delta <= 1$, $R - 1 <= B$. Mix these with weights $B slash (A + B)$ and $A slash (A + B)$:
$ R - 1 <= (2 A B) / (A + B) <= sqrt(A B) = sqrt(8 T ln T), $
because the harmonic mean is at most the geometric mean.

= Problem 5
Fix $p$ and look at the difference
$ "kl"(p, q) - p ln(1/q) = p ln p + (1 - p) ln((1 - p) / (1 - q)). $
It increases with $q$, so it is above its limit at $q = 0$, namely $-H(p)$, with $H$ the binary entropy. $H$ is concave and symmetric about $1 slash 2$, so $H(p) <= H(1 slash 2) = ln 2$. The difference is therefore at least $-ln 2$.

= Problem 6
Let $M_k = E[abs(X)^k]$. By Cauchy-Schwarz $M_k^2 <= M_(k-1) M_(k+1)$ for $k = 2, 3$, and all these moments are positive and finite. So the ratios increase: $M_2 / M_1 <= M_3 / M_2 <= M_4 / M_3$. Then
$ (M_2 / M_1)^2 <= M_3 / M_2 dot M_4 / M_3 = M_4 / M_2 <= 3, $
and with $M_2 = 1$ we get $M_1 >= 1 slash sqrt(3)$.
