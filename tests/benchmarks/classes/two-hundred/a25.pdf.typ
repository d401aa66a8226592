#set text(size: 11pt)
#let kl = math.op("kl")

== Problem 1
Let $f$ be the density of $X$ and $G(t) = PP(X >= t)$. As $f'(x) = -x f(x)$,
$ G'(t) = -f(t) = -integral_t^oo x f(x) dif x <= -t G(t). $
By Grönwall's lemma, $G(t) <= G(0) exp(-integral_0^t s dif s) = 1/2 exp(-t^2 / 2)$.

== Problem 2
Put $K(s) = log EE[e^(-s X)]$, so that $K(0) = 0$ and $K'(0) = -mu$. The second derivative of a cumulant generating function is the variance, so for every $s$ we have $K''(s) = "Var"(X)$. Moreover $"Var"(X) <= EE[X^2] <= mu$, because $X$ takes values in $[0, 1]$. Taylor's theorem now gives, for some $xi in (0, lambda)$,
$ K(lambda) = -lambda mu + lambda^2 / 2 K''(xi) <= -lambda mu + (lambda^2 mu) / 2. $
Exponentiate to conclude.

== Problem 3
Write $v_t = 1 + a_1 + dots + a_t$ and $v_0 = 1$. Bernoulli's inequality for exponents $x in [0, 1]$ says $2^x <= 1 + x$. Applying it to each $x_t = a_t / v_(t-1) in [0, 1]$ and multiplying,
$ 2^(x_1 + dots + x_n) <= product_(t=1)^n (1 + x_t) = product_(t=1)^n v_t / v_(t-1) = v_n. $
Hence $sum_(t=1)^n x_t <= (log v_n) / (log 2) <= 2 log v_n$, since $log 2 > 1/2$ and $v_n >= 1$.

== Problem 4
Let $u = T Delta > 0$ and $M = 8 T log T$. The assumptions give $R <= u$ and $R <= 1 + M / u$. For $u <= sqrt(M)$ the first of these yields $R <= sqrt(M)$. For $u > sqrt(M)$ the second yields $R <= 1 + sqrt(M)$.

== Problem 5
Pinsker's inequality is more than we need, but it shows $kl(p, 1/2) >= 2 (p - 1/2)^2 >= 0$. Changing the reference measure from $1/2$ to $q$,
$ kl(p, q) = kl(p, 1/2) + p log(1/(2 q)) + (1 - p) log(1/(2 (1 - q))). $
The two factors of $2$ contribute $-log 2$ in total. What remains besides $p log(1/q)$ is $kl(p, 1/2) - (1 - p) log(1 - q) >= 0$. So $kl(p, q) >= p log(1/q) - log 2$.

== Problem 6
For any $c > 0$, AM–GM applied to $c abs(X)$, $c abs(X)$ and $X^4 / c^2$ gives $3 X^2 <= 2 c abs(X) + X^4 / c^2$. In expectation,
$ 3 <= 2 c EE[abs(X)] + 3 / c^2. $
Choose $c = sqrt(3)$. Then $2 <= 2 sqrt(3) EE[abs(X)]$, that is $EE[abs(X)] >= 1/sqrt(3)$.
