#set page(margin: 2.5cm)
#set par(justify: true)
#let kl = math.op("kl")

= Sheet 6

== Problem 1
For $lambda > 0$, Markov's inequality and $e^(-lambda) <= 1 - lambda + lambda^2 / 2$ give
$ PP(X <= mu / 2) &<= e^((lambda mu) / 2) EE[e^(-lambda X)] \
  &= exp(mu (lambda / 2 + e^(-lambda) - 1)) \
  &<= exp(mu (lambda^2 - lambda) / 2). $
At $lambda = 1/2$ the bound is $e^(-mu / 8)$. $square$

== Problem 2
We use $(n + 1) binom(n, k) = (k + 1) binom(n + 1, k + 1)$:
$ EE[1 / (X + 1)] &= sum_(k=0)^n 1 / (k + 1) binom(n, k) p^k (1 - p)^(n - k) \
  &= 1 / ((n + 1) p) sum_(k=0)^n binom(n + 1, k + 1) p^(k + 1) (1 - p)^(n - k) \
  &= (1 - (1 - p)^(n + 1)) / ((n + 1) p) <= 1 / ((n + 1) p). quad square $

== Problem 3
Let $V_t = 1 + sum_(s=1)^t a_s$, so $V_0 = 1$. For $x in [V_(t - 1), V_t]$ we have $x <= V_(t - 1) + 1 <= 2 V_(t - 1)$. Hence
$ a_t / V_(t - 1) = integral_(V_(t - 1))^(V_t) (dif x) / V_(t - 1) <= integral_(V_(t - 1))^(V_t) 2 / x dif x. $
The intervals fit together, so
$ sum_(t=1)^n a_t / V_(t - 1) <= integral_1^(V_n) 2 / x dif x = 2 log V_n. quad square $

== Problem 4
Let $f(eta) = A / eta + eta B$. This function is convex, and $f'(eta) = B - A / eta^2$ vanishes at $eta = sqrt(A / B)$. Applying the hypothesis at this point,
$ R <= f(sqrt(A / B)) = sqrt(A B) + sqrt(A B) = 2 sqrt(A B). $
Since $A > 0$, it follows that $R <= 2 sqrt(A B) + 2 A$. $square$

== Problem 5
Write each logarithm as twice the logarithm of a square root, and use $log y >= 1 - 1 / y$:
$ kl(p, q) &>= 2 p (1 - sqrt(q / p)) + 2 (1 - p) (1 - sqrt((1 - q) / (1 - p))) \
  &= (sqrt(p) - sqrt(q))^2 + (sqrt(1 - p) - sqrt(1 - q))^2 \
  &>= (sqrt(p) - sqrt(q))^2. quad square $

== Problem 6
By the subgaussian tail bound and the tangent inequality $t^2 >= a^2 + 2 a (t - a)$,
$ EE[max(X - a, 0)] &= integral_a^oo PP(X > t) dif t \
  &<= integral_a^oo exp(-t^2 / (2 sigma^2)) dif t \
  &<= exp(-a^2 / (2 sigma^2)) integral_a^oo exp(-(a (t - a)) / sigma^2) dif t \
  &= sigma^2 / a exp(-a^2 / (2 sigma^2)). quad square $
