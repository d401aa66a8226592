#set page(margin: 2.5cm)
#align(center)[*Problem sheet 6*]

= Problem 1
For $lambda >= 0$, Markov's inequality and $1 + x <= e^x$ give
$ PP(X >= k) &<= e^(-lambda k) (1 + (e^lambda - 1)/n)^n \
  &<= exp(e^lambda - 1 - lambda k). $
With $lambda = log k >= 0$ we obtain
$ PP(X >= k) <= e^(k-1) / k^k <= (e/k)^k. $

= Problem 2
In the expansion of the fourth power, only the terms $X_i^4$ and $X_i^2 X_j^2$ have nonzero mean, by independence and symmetry. Each of them equals $1$, so
$ EE[(sum_(i=1)^n X_i)^4] &= n + binom(4, 2) binom(n, 2) \
  &= 3 n^2 - 2 n \
  &<= 3 n^2. $

= Problem 3
We integrate the tail and split at $log N >= 0$:
$ EE[X] &= integral_0^oo PP(X >= t) dif t \
  &<= log N + integral_(log N)^oo N e^(-t) dif t \
  &= log N + 1. $

= Problem 4
Choose $eta = min(1, sqrt((log N)/L))$, which lies in the allowed range. For the first term, $eta L <= sqrt(L log N)$. For the second,
$ 1/eta = min(1, sqrt(L/(log N))) <= sqrt(L/(log N)), $
so $(log N)/eta <= sqrt(L log N)$. Therefore
$ R <= 2 sqrt(L log N) <= 2 sqrt(L log N) + log N. $

= Problem 5
Let $H(p) = -p log p - (1 - p) log(1 - p)$. This function is concave and symmetric about $1/2$, so $H(p) <= H(1/2) = log 2$. Since $log(1 - q) <= 0$,
$ "kl"(p, q) &= p log(1/q) - (1 - p) log(1 - q) - H(p) \
  &>= p log(1/q) - H(p) \
  &>= p log(1/q) - log 2. $

= Problem 6
Let $B_t = 1 + sum_(s=1)^t a_s$, with $B_0 = 1$. Since $x^(-2)$ is decreasing and $B_t - B_(t-1) = a_t >= 0$,
$ sum_(t=1)^T a_t / B_t^2 &<= sum_(t=1)^T integral_(B_(t-1))^(B_t) x^(-2) dif x \
  &<= integral_1^oo x^(-2) dif x \
  &= 1. $
