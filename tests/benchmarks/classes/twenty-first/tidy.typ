#set page(margin: 2.5cm)
#set par(justify: true)
#let kl = math.op("kl")

#align(center)[*Concentration and online learning: sheet 9*]

= Problem 1

Let $M = max_(1 <= i <= n) X_i$. By independence $PP(M <= t) = (1 - e^(-t))^n >= 1 - n e^(-t)$ for $t >= 0$, using Bernoulli's inequality. Split the tail integral at $b = log(2 n)$:
$ EE[M] = integral_0^oo PP(M > t) dif t <= b + n e^(-b) = log(2 n) + 1 / 2. $
As $1 / 2 <= log 2 <= log(2 n)$, we obtain $EE[M] <= 2 log(2 n)$.

= Problem 2

By Hölder's inequality, $g(r) = log EE[abs(X)^r]$ is convex on $[1, 4]$. Since $2 = 2 / 3 dot 1 + 1 / 3 dot 4$,
$ 0 = g(2) <= 2 / 3 g(1) + 1 / 3 g(4) <= 2 / 3 g(1) + 1 / 3 log 3. $
So $g(1) >= -1 / 2 log 3$, which says $EE[abs(X)] >= 1 / sqrt(3)$.

= Problem 3

Put $V_t = 1 + sum_(s=1)^t a_s$. Since $a_t <= 1 <= V_(t-1)$, every $x$ in $[V_(t-1), V_t]$ satisfies $x <= 2 V_(t-1)$. Hence
$ sum_(t=1)^n a_t / V_(t-1) <= sum_(t=1)^n integral_(V_(t-1))^(V_t) 2 / x dif x = 2 log V_n, $
where we used $V_0 = 1$.

= Problem 4

Let $Q = sum_(i=1)^n X_i^2$. For $lambda > 0$, the Chernoff bound and the chi-squared Laplace transform give
$ log PP(Q <= n (1 - epsilon)) &<= lambda n (1 - epsilon) - n / 2 log(1 + 2 lambda) \
  &<= lambda n (1 - epsilon) - n lambda + n lambda^2 \
  &= n lambda (lambda - epsilon), $
by $log(1 + x) >= x - x^2 / 2$ for $x >= 0$. At $lambda = epsilon / 2$ this equals $-(n epsilon^2) / 4$. Exponentiate.

= Problem 5

Choose $eta = sqrt(A) / (2 sqrt(A) + sqrt(B))$, which is positive and below $1 / 2$. Then
$ A / eta = 2 A + sqrt(A B) quad "and" quad eta B <= sqrt(A) / sqrt(B) B = sqrt(A B). $
Adding the two gives $R <= 2 sqrt(A B) + 2 A$.

= Problem 6

The square root contracts distances on $(0, 1)$, so
$ abs(sqrt(p) - sqrt(q)) <= abs(p - q) quad "and" quad abs(sqrt(1 - p) - sqrt(1 - q)) <= abs(p - q). $
Squaring, adding and applying Pinsker's inequality,
$ (sqrt(p) - sqrt(q))^2 + (sqrt(1 - p) - sqrt(1 - q))^2 <= 2 (p - q)^2 <= kl(p, q). $
