#set page(margin: 2cm)
#let kl = math.op("kl")

= Problem 1
Let $Q(t) = P(X >= t)$ and $d(t) = 1/2 e^(-t^2 \/ 2) - Q(t)$. At the origin $d(0) = 1/2 - 1/2 = 0$. Differentiating,
$ d'(t) = t/2 e^(-t^2 \/ 2) + 1/sqrt(2 pi) e^(-t^2 \/ 2), $
and both terms are positive for $t > 0$. So $d$ is increasing and $d(t) >= d(0) = 0$, which is the inequality.

= Problem 2
For $x in [0, 1]$, use $e^(-u) >= 1 - u$ under the integral sign:
$ 1 - e^(-lambda x) = integral_0^(lambda x) e^(-u) dif u >= lambda x - (lambda^2 x^2)/2 >= (lambda - lambda^2/2) x. $
Taking expectations, $E[e^(-lambda X)] <= 1 - (lambda - lambda^2/2) mu$. As $1 - z <= e^(-z)$ for every real $z$, this is at most $exp(-lambda mu + (lambda^2 mu)/2)$.

= Problem 3
Let $w_t = 1 + sum_(s=1)^t a_s$ be the workload and use the potential $Phi_t = 2 log w_t$, so $Phi_0 = 0$. The cost of step $t$ is $c_t = a_t / w_(t-1) <= 1$, and
$ Phi_t - Phi_(t-1) = integral_0^(c_t) 2/(1 + u) dif u >= c_t, $
since the integrand is at least 1 on $[0, 1]$. Each cost is paid for by the rise in potential, so the total cost is at most $Phi_n$.

= Problem 4
Parametrise the gap as $Delta = k sqrt((8 log T)/T)$ with $k > 0$ and put $C = sqrt(8 T log T)$. The two hypotheses become $R <= k C$ and $R <= Delta + C/k$. One of $k$ and $1/k$ is at most 1, so $R <= Delta + C <= 1 + C$.

= Problem 5
Apply Jensen to the concave logarithm, with weights $p$ and $1 - p$:
$ p log 1/q - kl(p, q) = p log 1/p + (1 - p) log (1 - q)/(1 - p) <= log(1 + (1 - q)) <= log 2. $
Rearranging gives the statement.

= Problem 6
Let $Y = abs(X)$. From $2 sqrt(3) Y^3 <= 3 Y^2 + Y^4$ (a square is nonnegative) we get $E[Y^3] <= 6/(2 sqrt(3)) = sqrt(3)$. By Cauchy-Schwarz,
$ 1 = (E[Y^2])^2 <= E[Y] dot E[Y^3] <= sqrt(3) E[Y]. $
Therefore $E[Y] >= 1/sqrt(3)$.
