#set page(paper: "a4", numbering: "1")
#set text(size: 11pt)

#align(center)[#text(16pt)[Exercise sheet 17]]

== Problem 1

I write $S = sum_(i=1)^n abs(Z_i)$ and $Q = sum_(i=1)^n Z_i^2$. By Cauchy-Schwarz $S^2 <= n Q$, so $S >= 2 n$ implies $Q >= 4 n$. I take $s = 3 slash 8$ in the chi-square transform $E[e^(s Q)] = (1 - 2 s)^(-n slash 2)$, which then equals $2^n$. So
$ P(S >= 2 n) <= P(Q >= 4 n) <= e^(-4 n s) 2^n = r^n, $
where $r = 2 e^(-3 slash 2) < 0.45$. In particular $r^n <= 2^(-n)$.

== Problem 2

I call the left side $M$ and put $v = lambda^2 <= 1 slash 4$. Given $Y$, the exponent $lambda X Y$ is normal with mean $0$ and variance $v Y^2$. So $M = E[e^(v Y^2 slash 2)] = 1 slash sqrt(1 - v)$. Now $(1 - v)(1 + 2 v) = 1 + v (1 - 2 v) >= 1$, and therefore
$ M^2 = 1 / (1 - v) <= 1 + 2 v <= e^(2 v). $
This gives $M <= e^v$.

== Problem 3

I let $W$ be the size-biased version of $X$, so that $E[g(W)] = E[X g(X)]$. This is a proper law, because $E[X] = 1$. Its mean is $w = E[X^2] = 1 + sigma^2$. By Jensen,
$ E[X ln X] = E[ln W] <= ln w = ln(1 + sigma^2). $

== Problem 4

I remove the units with $x = n Delta^2$, $A = T Delta^2$ and $r = R Delta$. The hypothesis becomes $r >= x + A e^(-x)$. The curve $A e^(-x)$ is convex, and at $b = ln A$ it has the value $1$ and the slope $-1$. So it is above the line $1 - (x - b)$, and
$ r >= x + 1 - (x - b) = 1 + ln A. $
Dividing by $Delta$ gives the claim.

== Problem 5

I set $a_t = 1 slash sqrt(t)$ and $b_t = 1 slash sqrt(T + 1 - t)$. The first sequence decreases and the second increases, and both have the same total $A <= 2 sqrt(T)$. By Chebyshev's sum inequality for oppositely ordered sequences,
$ sum_(t=1)^T a_t b_t <= 1 / T (sum_(t=1)^T a_t)(sum_(t=1)^T b_t) = A^2 / T <= 4. $

== Problem 6

I write $m = alpha p + (1 - alpha) q$, $A = "kl"(p, m)$, $B = "kl"(p, q)$ and $d = p - q$. If $d = 0$ both sides are zero, so I assume it is not. Since $p - m = (1 - alpha) d$, Pinsker's inequality gives $A >= 2 (1 - alpha)^2 d^2$ and $B >= 2 d^2$. I divide the first by the second:
$ A / B <= (2 (1 - alpha)^2 d^2) / (2 d^2) = (1 - alpha)^2 <= 1 - alpha. $
So $A <= (1 - alpha) B$.
