#set page(margin: 2.5cm)
#set text(size: 11pt)

= Problem 1

Let $I$ be the indicator of the event $X >= 0$.

(a) If $X >= t$ then $I = 1$ and $e^(t X) >= e^(t^2)$. So Markov's inequality gives $P(X >= t) <= e^(-t^2) E[e^(t X) I]$.

(b) The normal law is symmetric, so the positive half line carries half of the expectation:
$ E[e^(t X) I] = 1 / 2 E[e^(t X)]. $

(c) The moment generating function is $E[e^(t X)] = exp(t^2 / 2)$.

(d) Combining (a), (b) and (c), $P(X >= t) <= 1 / 2 exp(- t^2 / 2)$.

= Problem 2

(a) The generating function of $X$ is $E[z^X] = (1 - p + p z)^n$.

(b) Integrating $z^X$ over $0 <= z <= 1$ gives $1 / (1 + X)$.

(c) By (a), (b) and the substitution $w = 1 - p + p z$,
$ E[1 / (1 + X)] = 1 / p integral_(1 - p)^1 w^n dif w. $

(d) Enlarging the range to $0 <= w <= 1$ makes the integral $1 / (n + 1)$. So $E[1 / (1 + X)] <= 1 / ((n + 1) p)$.

= Problem 3

(a) For $s >= 1$ we have $2 (sqrt(s) - sqrt(s - 1)) = 2 / (sqrt(s) + sqrt(s - 1)) >= 1 / sqrt(s)$.

(b) Summing (a), the inner sum for arm $i$ is at most $2 sqrt(N_i)$.

(c) Let $c = sqrt(T / K)$. By AM-GM, $2 sqrt(N_i) <= N_i / c + c$.

(d) Summing (c) over the arms, the total is at most $T / c + K c = 2 sqrt(K T)$.

= Problem 4

(a) Since $eta R <= R / 2$, the hypothesis gives $R <= (2 a) / eta + 2 eta L$ for $0 < eta <= 1 / 2$.

(b) If $4 a <= L$, then $eta = sqrt(a / L)$ is at most $1 / 2$, and (a) gives $R <= 4 sqrt(a L)$.

(c) If $4 a > L$, then $L <= 2 sqrt(a L)$, and (a) with $eta = 1 / 2$ gives $R <= 4 a + 2 sqrt(a L)$.

(d) Each of the bounds in (b) and (c) is at most $4 sqrt(a L) + 4 a$.

= Problem 5

(a) Let $Z$ equal $sqrt(q / p)$ with probability $p$, and $sqrt((1 - q) / (1 - p))$ otherwise.

(b) Then $"kl"(p, q) = - 2 E[log Z]$, and $E[Z] = sqrt(p q) + sqrt((1 - p) (1 - q))$.

(c) Since $log Z <= Z - 1$, we get $"kl"(p, q) >= 2 - 2 E[Z]$.

(d) Expanding the squares,
$ (sqrt(p) - sqrt(q))^2 + (sqrt(1 - p) - sqrt(1 - q))^2 = 2 - 2 E[Z], $
so (c) is the claim.

= Problem 6

(a) Let $M$ be the maximum. Then $exp(M / 2) <= sum_(i=1)^n exp(X_i / 2)$.

(b) Each term on the right has expectation $2$, so $E[exp(M / 2)] <= 2 n$.

(c) The logarithm is concave, so $E[M / 2] <= log E[exp(M / 2)]$.

(d) By (b) and (c), $E[M] <= 2 log(2 n)$.
