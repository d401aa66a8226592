#set page(paper: "a4", margin: 2.2cm)
#set text(size: 11pt)

= Problem 1

Let $M = max_i X_i$ and $W = sum_(i=1)^n e^(X_i \/ 2)$.

(a) $e^(M\/2) <= W$, so $M <= 2 log W$.

(b) Each term of $W$ has mean $1\/(1 - 1\/2) = 2$, so $E[W] = 2 n$.

(c) By concavity, $E[log W] <= log E[W]$.

Together, $E[M] <= 2 log E[W] = 2 log(2 n)$.

= Problem 2

Let $u = sqrt(p)$ and $v = sqrt(q)$. Write $"kl"(p, q) = A + B$, where $A = 2 u^2 log(u\/v)$ and $B = (1 - p) log((1 - p)\/(1 - q))$. I use $log z >= 1 - 1\/z$ twice.

(a) $A >= 2 u^2 (1 - v\/u) = 2 u^2 - 2 u v$.

(b) $B >= (1 - p) - (1 - q) = v^2 - u^2$.

Adding (a) and (b), $"kl"(p, q) >= (u - v)^2 = (sqrt(p) - sqrt(q))^2$.

= Problem 3

Call the sum $S$ and let $I = integral_0^oo e^(-a sqrt(x)) dif x$.

(a) The integrand is positive and decreasing, so term number $t$ is at most the integral over $[t - 1, t]$. Thus $S <= I$.

(b) With $x = y^2$ and then by parts,
$ I = integral_0^oo 2 y e^(-a y) dif y = 2/a integral_0^oo e^(-a y) dif y = 2/a^2. $

So $S <= 2\/a^2$.

= Problem 4

Let $K = k - 1$, so $1 <= K <= n$, and let $D = sqrt(K\/(4 n))$.

(a) $0 < D <= 1\/2$, so we may take $Delta = D$.

(b) $2 n D^2 \/ K = 1\/2$ and $n D\/8 = sqrt(K n)\/16$.

(c) $C = 16 sqrt(e)$ is less than $26.4$.

Therefore $R >= sqrt(K n)\/C >= sqrt((k - 1) n)\/27$.

= Problem 5

Let $Y = mu - X$ and $V = E[Y^2]$. Note that $E[Y] = 0$.

(a) $V = E[X^2] - mu^2 <= E[X^2] <= mu$, since $X^2 <= X$.

(b) By the second order Taylor bound, $e^(lambda Y) <= 1 + lambda Y + lambda^2 Y^2 \/ 2$.

(c) Taking expectations, $E[e^(lambda Y)] <= 1 + lambda^2 V\/2 <= e^(lambda^2 V\/2)$.

By (a) and (c), $E[e^(lambda (mu - X))] <= e^(lambda^2 mu\/2)$.

= Problem 6

Let $Q = sum_(i=1)^n X_i^2$ and $G = E[exp(X_1^2 \/ 4)]$.

(a) The Gaussian integral gives $G = (1 - 1\/2)^(-1\/2) = sqrt(2)$, so $G <= e^(1\/2)$.

(b) By independence, $E[e^(Q\/4)] = G^n$.

(c) By Markov, $P(Q >= 4 n) <= e^(-n) E[e^(Q\/4)]$.

Hence $P(Q >= 4 n) <= e^(-n) e^(n\/2) = e^(-n\/2)$.
