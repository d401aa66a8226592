#set page(margin: 2.5cm)
#set par(justify: true)
#let kl = math.op("kl")

#align(center)[*Bandit Theory: Homework 6*]

= Problem 1

Let $M = max_(1 <= i <= n) X_i$ and $b = log(2 n)$. The union bound gives $PP(M > t) <= n e^(-t)$, so
$ EE[M] = integral_0^oo PP(M > t) dif t <= b + integral_b^oo n e^(-t) dif t = b + 1/2. $
Since $b >= log 2 > 1/2$, we conclude that $EE[M] <= 2 b = 2 log(2 n)$.

= Problem 2

Let $rho = sqrt(p q) + sqrt((1 - p)(1 - q))$. By concavity of the logarithm,
$ -1/2 kl(p, q) = p log sqrt(q/p) + (1 - p) log sqrt((1 - q)/(1 - p)) <= log rho <= rho - 1. $
The AM–GM inequality gives $rho <= sqrt(p q) + 1 - (p + q)/2$. Therefore
$ kl(p, q) >= 2 (1 - rho) >= p + q - 2 sqrt(p q) = (sqrt(p) - sqrt(q))^2. $

= Problem 3

For $t >= 1$ we have $sqrt(t) <= t$, and hence $e^(-a sqrt(t)) <= e^(-a t)$. The sum is thus dominated by a geometric series:
$ sum_(t=1)^n e^(-a sqrt(t)) <= sum_(t=1)^oo e^(-a t) = 1/(e^a - 1). $
Since $e^a - 1 >= a^2/2$ for $a > 0$, the right side is at most $2/a^2$.

= Problem 4

The lower bound is largest at $Delta = sqrt((k - 1)/(4 n))$. This value lies in $(0, 1/2]$, because $1 <= k - 1 <= n$. Substituting it,
$ R >= n/8 sqrt((k - 1)/(4 n)) exp(-1/2) = sqrt((k - 1) n)/(16 sqrt(e)). $
As $16 sqrt(e) < 16 dot 5/3 < 27$, it follows that $R >= sqrt((k - 1) n)/27$.

= Problem 5

For $y >= 0$ we have $e^(-y) <= 1 - y + y^2/2$. Applying this to $y = lambda X$ and using $EE[X^2] <= EE[X] = mu$,
$ EE[e^(lambda (mu - X))] &= e^(lambda mu) EE[e^(-lambda X)] \
  &<= e^(lambda mu) (1 - lambda mu + (lambda^2 mu)/2) \
  &<= e^(lambda mu) exp(-lambda mu + (lambda^2 mu)/2) = exp((lambda^2 mu)/2). $

= Problem 6

Let $S = sum_(i=1)^n X_i^2$. By independence, $EE[e^(lambda S)] = (1 - 2 lambda)^(-n/2)$ for $0 < lambda < 1/2$. Markov's inequality with $lambda = 3/8$ gives
$ PP(S >= 4 n) <= e^(-(3 n)/2) dot 4^(n/2) = (2/e)^n e^(-n/2) <= e^(-n/2). $
