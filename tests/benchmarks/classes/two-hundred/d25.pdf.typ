#set page(margin: 2.2cm)
#set par(justify: true)

#align(center)[*Bandits and concentration: written exercises*]

== Problem 1
Define $A(t) = e^(t^2 slash 2) P(X >= t)$. Shifting the variable of integration,
$ A(t) = 1/sqrt(2 pi) integral_t^infinity e^(-(x^2 - t^2) slash 2) dif x = 1/sqrt(2 pi) integral_0^infinity e^(-tau^2 slash 2) e^(-t tau) dif tau. $
The damping factor $e^(-t tau)$ is at most one, so $A(t) <= A(0) = 1 slash 2$. This is the claim.

== Problem 2
By convexity, $e^(-lambda X) <= 1 - X (1 - e^(-lambda))$ for $X$ in the unit interval, so
$ EE[e^(-lambda X)] <= 1 - mu (1 - e^(-lambda)) <= exp(-mu (1 - e^(-lambda))). $
Here $1 - e^(-lambda)$ is the step response of an RC circuit, which stays above its initial tangent: $1 - e^(-lambda) >= lambda$. Thus the right side is at most $e^(-lambda mu)$, and all the more at most $e^(-lambda mu + lambda^2 mu slash 2)$.

== Problem 3
Let $G_t = 1 + a_1 + dots.c + a_t$ with $G_0 = 1$, and $x_t = a_t slash G_(t-1) in [0, 1]$. For such $x$ we have $(1 + x)^2 >= 1 + 2 x >= e^x$, the second step because the convex function $e^x$ is below the line at $x = 0$ and at $x = 1$. Multiplying over $t$,
$ exp(sum_(t=1)^n x_t) <= product_(t=1)^n (G_t / G_(t-1))^2 = G_n^2. $
Now take logarithms.

== Problem 4
Put $K = 8 log T > 0$. If $Delta <= sqrt(K slash T)$, the first bound gives $R <= sqrt(K T)$. If not, then $K slash Delta < sqrt(K T)$, and the second gives $R <= Delta + sqrt(K T)$. As $0 < Delta <= 1$, we get $R <= 1 + sqrt(K T)$ either way.

== Problem 5
Let $W$ be a random variable equal to $1 slash p$ with probability $p$ and to $(1 - q) slash (1 - p)$ otherwise. Then $EE[W] = 2 - q$, and
$ "kl"(p, q) = p log(1/q) - EE[log W]. $
Jensen gives $EE[log W] <= log(2 - q) < log 2$, and the bound follows.

== Problem 6
Two uses of Cauchy--Schwarz, first on $abs(X)^(1 slash 2) dot abs(X)^(3 slash 2)$ and then on $abs(X) dot X^2$:
$ 1 = EE[X^2]^4 <= EE[abs(X)]^2 EE[abs(X)^3]^2 <= EE[abs(X)]^2 EE[X^2] EE[X^4] <= 3 EE[abs(X)]^2. $
So $EE[abs(X)] >= 1 slash sqrt(3)$.
