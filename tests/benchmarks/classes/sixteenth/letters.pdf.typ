#set page(paper: "a4", numbering: "1")
#set text(size: 11pt)

#align(center)[#text(16pt)[Exercise sheet 16]]

== Problem 1

I let $B$ be a coin that, given $X$, equals $1$ with probability $X$. Then $B$ is Bernoulli with mean $mu$, and by conditional Jensen $E[e^(-lambda X)] <= E[e^(-lambda B)]$. I write $c = 1 - e^(-lambda)$. Since $e^lambda >= 1 + lambda$, I have $c >= lambda slash (1 + lambda) >= lambda slash 2$. So
$ E[e^(-lambda X)] <= 1 - c mu <= e^(-c mu) <= e^(-lambda mu slash 2). $

== Problem 2

I put $U_i = e^(-X_i)$, which are independent and uniform on $(0, 1)$, and $r = 1 slash sqrt(n)$. The event in the question is the event $A$ that $U_i >= r$ for all $i$. So
$ P(A) = (1 - r)^n <= e^(-n r) = e^(-sqrt(n)). $

== Problem 3

I normalise: $Y = X slash mu$ has mean $1$ and variance $v = sigma^2 slash mu^2$, and $Y >= b$ with $b = a slash mu > 0$. Then
$ 1 / Y = 2 - Y + (Y - 1)^2 / Y <= 2 - Y + (Y - 1)^2 / b. $
So $E[1 slash Y] <= 1 + v slash b$, and
$ E[1 / X] = 1 / mu E[1 / Y] <= 1 / mu + sigma^2 / (a mu^2). $

== Problem 4

I call $H = 1 slash (1 - gamma)$ the effective horizon, and $m$ its integer part. After time $H$ the discount has killed the terms, so only the first $m$ of them count. In those I bound $gamma^t$ by $1$:
$ sum_(t=1)^T gamma^t / sqrt(t) <= sum_(t=1)^m gamma^t / sqrt(t) <= sum_(t=1)^m 1 / sqrt(t) <= 2 sqrt(m) <= 2 sqrt(H). $
And $2 sqrt(H) = 2 slash sqrt(1 - gamma)$.

== Problem 5

I write $A = L + R$ for the loss of the learner and $C = (ln K) slash eta > 0$. The hypothesis is $(1 - eta) A <= L + C$. With $k = 1 slash (1 - eta)$, which is between $1$ and $2$, this gives $A <= k (L + C)$. Also $k - 1 = k eta$. So
$ R = A - L <= (k - 1) L + k C = k (eta L + C) <= 2 eta L + 2 C. $

== Problem 6

I use the log-odds $x = ln(p / (1 - p))$ and $y = ln(q / (1 - q))$. The left side is then $J = (p - q)(x - y)$, and its two factors have the same sign. The logistic function $s$ has $p = s(x)$ and $q = s(y)$, and its slope $s (1 - s)$ is at most $1 slash 4$. So $abs(p - q) <= abs(x - y) slash 4$, and
$ J = abs(p - q) dot abs(x - y) >= 4 (p - q)^2. $
