#set document(title: "Homework solutions")
#set par(justify: true)

= Problem 1

Let $A$ be the event $X > mu/2$. Since $X <= 1$ on $A$ and $X <= mu/2$ off it,
$ mu = EE[X bb(1)_A] + EE[X bb(1)_(A^c)] <= PP(A) + mu/2. $
Therefore $PP(A) >= mu/2$.

= Problem 2

Write $hat(mu)_s = 1/s sum_(i=1)^s X_i$. Hoeffding's inequality says that, for $0 < delta < 1$,
$ PP(hat(mu)_s + sqrt((log(1 \/ delta))/(2 s)) <= mu) <= delta. $
With $delta = t^(-4)$ the square root is $sqrt((2 log t)/s)$. Hence
$ sum_(s=1)^t PP(hat(mu)_s + sqrt((2 log t)/s) <= mu) <= t delta = 1/t^3. $

= Problem 3

We integrate the tail bound $PP(abs(X) > x) <= 2 exp(-x^2/(2 sigma^2))$:
$ EE[X^4] &= integral_0^oo 4 x^3 PP(abs(X) > x) dif x \
  &<= 8 integral_0^oo x^3 exp(-x^2/(2 sigma^2)) dif x \
  &= 4 (2 sigma^2)^2 Gamma(2) = 16 sigma^4. $

= Problem 4

Let $S_t = 1 + sum_(s=1)^t a_s$ and $S_0 = 1$. Since $sqrt(S_t) + sqrt(S_(t-1)) <= 2 sqrt(S_t)$,
$ sum_(t=1)^T a_t/sqrt(S_t) &<= 2 sum_(t=1)^T (S_t - S_(t-1))/(sqrt(S_t) + sqrt(S_(t-1))) \
  &= 2 (sqrt(S_T) - 1) \
  &<= 2 sqrt(sum_(t=1)^T a_t), $
where the last line uses $sqrt(1 + x) <= 1 + sqrt(x)$.

= Problem 5

Let $u = 2 n Delta^2$ and $L = log((T Delta^2)/2)$, so that the hypothesis reads
$ 2 Delta R >= u + e^(L - u). $

_Case $u < L$._ Here $e^(L - u) >= 1 + L - u$, so the right side is at least $1 + L$.

_Case $u >= L$._ Each term is at least its value at $u = L$, so
$ u + e^(L - u) >= L + e^0 = 1 + L. $

In both cases $R >= (1 + L)/(2 Delta)$.

= Problem 6

From $log x <= x - 1$,
$ "kl"(p, q) &= p log(p/q) + (1 - p) log((1 - p)/(1 - q)) \
  &<= (p (p - q))/q + ((1 - p) (q - p))/(1 - q) \
  &= (p - q)^2/(q (1 - q)). $
