#set page(margin: 2.2cm)
#set par(justify: true)
#let kl = math.op("kl")
#let Var = math.op("Var")

#align(center, text(15pt)[*Homework 17*])

= Problem 1

For the $n$ terms to add up to $2 n$, each of them must be at least $2$. By independence and Chebyshev's inequality,
$ PP(sum_(i=1)^n abs(Z_i) >= 2 n) &<= product_(i=1)^n PP(abs(Z_i) >= 2) \
  &<= (1 / 4)^n \
  &<= 2^(-n). $

= Problem 2

Condition on $X$, and then use the moment generating function of $X^2$:
$ EE[e^(lambda X Y)] &= EE[exp((lambda^2 X^2) / 2)] \
  &= sqrt(1 + lambda^2 / (1 - lambda^2)) \
  &<= exp(lambda^2 / (2 (1 - lambda^2))) \
  &<= e^(lambda^2). $
The last step holds because $2 (1 - lambda^2) >= 3 slash 2$.

= Problem 3

Let $m = EE[X^2] = Var(X) + 1$. Since $EE[X] = 1$ and $ln u <= u - 1$,
$ EE[X ln X] &= ln m + EE[X ln(X / m)] \
  &<= ln m + EE[X^2 / m - X] \
  &= ln m \
  &= ln(1 + sigma^2). $

= Problem 4

Let $c = ln(T Delta^2)$. Multiply the hypothesis by $Delta > 0$ and use $e^x >= 1 + x$:
$ Delta R &>= n Delta^2 + e^(c - n Delta^2) \
  &>= n Delta^2 + 1 + c - n Delta^2 \
  &= 1 + c. $
Therefore $R >= (1 + ln(T Delta^2)) / Delta$.

= Problem 5

For $x$ between $t - 1$ and $t$ we have $x (T - x) <= t (T + 1 - t)$. Hence
$ sum_(t=1)^T 1 / sqrt(t (T + 1 - t)) &<= integral_0^T (dif x) / sqrt(x (T - x)) \
  &= integral_0^1 (dif u) / sqrt(u (1 - u)) \
  &= pi <= 4. $

= Problem 6

Let $m = alpha p + (1 - alpha) q$. By the weighted AM-GM inequality, $m >= p^alpha q^(1 - alpha)$ and $1 - m >= (1 - p)^alpha (1 - q)^(1 - alpha)$. So
$ kl(p, m) &= p ln(p / m) + (1 - p) ln((1 - p) / (1 - m)) \
  &<= (1 - alpha) p ln(p / q) + (1 - alpha) (1 - p) ln((1 - p) / (1 - q)) \
  &= (1 - alpha) kl(p, q). $
