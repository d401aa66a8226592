#set page(margin: 2.2cm)
#set text(size: 11pt)

= Problem 1
Let $phi$ be the standard normal density and $D(t) = 1/2 e^(-t^2 \/ 2) - P(X >= t)$. Then
$ D'(t) = phi(t) (1 - t sqrt(pi / 2)). $
Put $c = sqrt(2 \/ pi)$. For $t <= c$ we have $D(t) = integral_0^t D'(s) dif s >= 0$, because $D(0) = 0$. For $t > c$ we have $D(t) = - integral_t^oo D'(s) dif s >= 0$, because $D$ vanishes at infinity.

= Problem 2
For $x in [0, 1]$, Taylor's formula gives some $xi >= 0$ with
$ e^(-lambda x) = 1 - lambda x + (lambda^2 x^2) / 2 e^(-xi) <= 1 - lambda x + (lambda^2 x) / 2. $
The right side is affine in $x$, so $E[e^(-lambda X)] <= 1 + z$ with $z = -lambda mu + lambda^2 mu \/ 2$. Conclude by $1 + z <= e^z$.

= Problem 3
Set $W_t = 1 + a_1 + dots + a_t$ and $W_0 = 1$. For $0 <= y <= 1$ we have $e^(y \/ 2) <= 1 + y$, by convexity and $sqrt(e) < 2$. Take $y_t = a_t \/ W_(t-1)$, which is in that range:
$ W_t = W_(t-1) (1 + y_t) >= W_(t-1) e^(y_t \/ 2). $
Iterating, $W_n >= exp(1/2 sum_(t=1)^n y_t)$. Take logarithms and multiply by two.

= Problem 4
We have $R <= 1 + (8 log T) / Delta$ and $R <= 1 + T Delta$. Averaging these,
$ R <= 1 + 1/2 (T Delta + (8 log T) / Delta). $
By the inequality of arithmetic and geometric means,
$ 1/2 (T Delta + (8 log T) / Delta) <= sqrt(T Delta dot (8 log T) / Delta) = sqrt(8 T log T), $
and the gap has disappeared, as we wanted.

= Problem 5
From $log u >= 1 - 1 \/ u$ with $u = 2 x$ we get $x log x >= x - 1/2 - x log 2$. Add this for $x = p$ and $x = 1 - p$:
$ p log p + (1 - p) log(1 - p) >= - log 2. $
The remaining part of $"kl"(p, q)$ is $p log(1 / q) - (1 - p) log(1 - q) >= p log(1 / q)$. Adding the two parts proves the bound.

= Problem 6
Two uses of Cauchy--Schwarz:
$ 1 = E[X^2]^2 <= E[abs(X)] E[abs(X)^3] <= E[abs(X)] sqrt(E[X^2] E[X^4]) <= sqrt(3) E[abs(X)]. $
Divide by $sqrt(3)$.
