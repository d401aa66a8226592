#set page(margin: 2.2cm)
#set text(size: 11pt)

= Problem 1

Call the $i$-th term $A_i = p_i (1 - p_i)^n$ and put $y = n p_i$. Because $0 <= 1 - p_i <= e^(-p_i)$,
$ A_i <= 1/n y e^(-y). $
The function $G(y) = y e^(-y)$ has $G'(y) = (1 - y) e^(-y)$, so its largest value is $G(1) = 1 slash e$. So $A_i <= 1/(e n)$ for every $i$, and
$ sum_(i=1)^K A_i <= K/(e n). $

= Problem 2

Let $Y = X + 1$ and $m = E[Y] = lambda + 1$. Let $F(y) = 1/sqrt(y)$, which has $F''(y) = 3/4 y^(-5 slash 2) > 0$ for $y > 0$. So Jensen's inequality applies and gives
$ E[F(Y)] <= F(m) = 1/sqrt(lambda + 1). $
As $lambda + 1 > lambda$, we get
$ E[1/sqrt(X + 1)] <= 1/sqrt(lambda). $

= Problem 3

Let $S = X_1 + dots + X_n$, and for $u > 0$ let $L = E[e^(-u X_1)]$. Then
$ L = integral_0^1 e^(-u x) dif x <= integral_0^oo e^(-u x) dif x = 1/u. $
By the Chernoff bound for the lower tail and independence,
$ P(S <= t) <= e^(u t) L^n <= e^(u t) / u^n. $
With $u = n slash t$ this reads
$ P(S <= t) <= ((e t)/n)^n. $

= Problem 4

Write $"kl"(p, 2p) = A + B$ with $A = -p log 2$ and $B = (1 - p) log r$, where $r = (1 - p)/(1 - 2p) > 0$. From $log r >= 1 - 1/r$,
$ B >= (1 - p) - (1 - 2p) = p. $
Also $A >= -0.7 p$. So
$ "kl"(p, 2p) >= 0.3 p >= p/4. $

= Problem 5

Let $r = (b slash a)^(1 slash 3)$ and $M = a^(2 slash 3) b^(1 slash 3)$, so that $a r = M$ and $b slash r^2 = M$. Use $eta = 1/(1 + r)$, which is between 0 and 1. Then
$ R <= a (1 + r) + b/(1 + r)^2 <= a + a r + b/r^2 = a + 2 M. $
As $a > 0$, this gives $R <= 2 a + 2 a^(2 slash 3) b^(1 slash 3)$.

= Problem 6

Let $Z = max(X - c, 0)$, $C = e^(-c^2 slash (2 sigma^2))$ and $k = c slash sigma^2$. For $z > 0$ the subgaussian tail bound and $(c + z)^2 >= c^2 + 2 c z$ give
$ P(Z > z) = P(X > c + z) <= exp(-(c + z)^2/(2 sigma^2)) <= C e^(-k z). $
Since $Z >= 0$,
$ E[Z] = integral_0^oo P(Z > z) dif z <= C/k = sigma^2/c e^(-c^2 slash (2 sigma^2)). $
