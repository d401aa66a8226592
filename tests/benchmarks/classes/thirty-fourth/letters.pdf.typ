#set page(margin: 2cm)

= Problem 1

Let $N = n + 1$ and $s = N - t$, and call the sum $S$. The larger of $s$ and $t$ is at least $N slash 2$, so with $m = min(s, t)$,
$ 1/sqrt(s t) <= sqrt(2/N) 1/sqrt(m). $
As $t$ runs from 1 to $n$, $m$ takes each value from 1 to $M = floor(N slash 2)$ at most twice. Also $H = sum_(m=1)^M 1/sqrt(m) <= 2 sqrt(M)$. So
$ S <= 2 sqrt(2/N) H <= 4 sqrt((2 M)/N) <= 4. $

= Problem 2

Let $Z = exp((gamma X)/(p + gamma))$ and $r = gamma slash p$. When $X = 0$, $Z = 1$. When $X = 1$, $log Z = r/(1 + r) <= log(1 + r)$. In both cases
$ Z <= 1 + r X. $
Since $E[X] = p$,
$ E[Z] <= 1 + r p = 1 + gamma <= e^gamma. $

= Problem 3

Let $G = sqrt(X Y)$ and $A = (X + Y)/2$, so $G <= A$. The sum $S = 2 A$ is Gamma with shape 2 and rate 1, and its tail is $Q(s) = (1 + s) e^(-s)$ for $s >= 0$. So
$ P(X Y >= t) = P(G >= sqrt(t)) <= P(A >= sqrt(t)) = Q(2 sqrt(t)) = (1 + 2 sqrt(t)) e^(-2 sqrt(t)). $

= Problem 4

Let $F(y) = log(1 + e^y)$ and $v = a^2 slash 2$, so that $E[e^(a X)] = e^v$. The logarithm is concave, so by Jensen
$ E[log(1 + e^(a X))] <= log(1 + e^v) = F(v). $
The derivative $F'$ is the logistic function, so the slope of $F$ is at most $1 slash 4$. By the mean value theorem
$ F(v) <= F(0) + v/4 = log 2 + a^2/8, $
which is the bound we need.

= Problem 5

Let $P$ and $Q$ be the Bernoulli laws with means $p$ and $q$, and let $Z$ be the point mass at 0. Then $U = c P + (1 - c) Z$ and $V = c Q + (1 - c) Z$ are Bernoulli with means $c p$ and $c q$. The divergence $D$ is jointly convex, so
$ D(U, V) <= c D(P, Q) + (1 - c) D(Z, Z). $
As $D(Z, Z) = 0$, this says $"kl"(c p, c q) <= c dot "kl"(p, q)$.

= Problem 6

Let $x = R^(1 slash 3) >= 0$ and $W = (x - a)^2 (2 x + a)$. Then $W >= 0$, and expanding gives $W = 2 x^3 - 3 a x^2 + a^3$. So
$ 3 a x^2 <= 2 R + a^3. $
Three times the hypothesis is $3 R <= 3 a x^2 + 3 b$. So $3 R <= 2 R + a^3 + 3 b$, that is,
$ R <= a^3 + 3 b. $
