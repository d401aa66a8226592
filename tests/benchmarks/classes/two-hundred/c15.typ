#set page(margin: 2.2cm)
#set text(size: 11pt)

= Problem 1
Let $f$ be the standard normal density. For $y >= 0$ the likelihood ratio satisfies
$ f(y + t) / f(y) = e^(-t y - t^2 / 2) <= e^(-t^2 / 2). $
Hence
$ P(X >= t) = integral_0^oo f(y + t) dif y <= e^(-t^2 / 2) integral_0^oo f(y) dif y = 1/2 e^(-t^2 / 2). $

= Problem 2
Let $psi(s) = log E[e^(-s X)]$. This is the log-partition function of an exponential family, so $psi(0) = 0$, $psi'(0) = -mu$, and $psi''(s) = "Var"_s (X)$, the variance under the law tilted by $e^(-s X)$. For $s >= 0$ the tilt has weights at most one, so it can only shrink the variance:
$ psi''(s) <= "Var"(X) <= E[X^2] <= mu. $
By Taylor's theorem $psi(lambda) <= -lambda mu + lambda^2 mu / 2$. Now exponentiate.

= Problem 3
Write $v_t = 1 + a_1 + dots + a_t$ and $v_0 = 1$. The logarithm is concave, so it lies under its tangent at $v_t$:
$ log v_(t-1) <= log v_t - a_t / v_t. $
Summing, $sum_(t=1)^n a_t / v_t <= log v_n$. Since $v_t = v_(t-1) + a_t <= 2 v_(t-1)$, we get
$ sum_(t=1)^n a_t / v_(t-1) <= 2 sum_(t=1)^n a_t / v_t <= 2 log v_n. $

= Problem 4
Reparametrise the gap as $Delta = k sqrt((8 log T) / T)$ with $k > 0$, and let $B = sqrt(8 T log T)$. The hypotheses become $R <= k B$ and $R <= Delta + B / k$. If $k <= 1$ the first gives $R <= B$. If $k > 1$ the second gives $R <= 1 + B$.

= Problem 5
Let $Y$ be Bernoulli with mean $p$, and let $W = 1 / p$ if $Y = 1$ and $W = 1 / (1 - p)$ otherwise. Then $E[W] = 2$, so $E[log W] <= log 2$ by Jensen. Therefore
$ "kl"(p, q) = p log(1 / q) + (1 - p) log(1 / (1 - q)) - E[log W] >= p log(1 / q) - log 2, $
as the middle term is positive.

= Problem 6
For any $c > 0$, Young's inequality with weights $2/3$ and $1/3$ gives
$ X^2 = (c abs(X))^(2/3) (X^4 / c^2)^(1/3) <= (2 c) / 3 abs(X) + X^4 / (3 c^2). $
So $1 <= (2 c) / 3 E[abs(X)] + 1 / c^2$. With $c = sqrt(3)$ this reads $2/3 <= 2 / sqrt(3) E[abs(X)]$, that is, $E[abs(X)] >= 1 / sqrt(3)$.
