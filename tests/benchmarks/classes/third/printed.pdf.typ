= Problem 1
For $z > 1$ we have $E[z^X] = e^(mu (z - 1))$, so by Markov's inequality
$ P(X >= 2 mu) <= e^(mu (z - 1)) / z^(2 mu). $
Choosing $z = 2$ gives
$ P(X >= 2 mu) <= (e / 4)^mu. $

= Problem 2
Let $D$ denote the left side. The logarithm is concave, so
$ D <= log(p^2 / q + (1 - p)^2 / (1 - q)). $
Now use $log y <= y - 1$ to obtain
$ D <= p^2 / q + (1 - p)^2 / (1 - q) - 1 = (p - q)^2 / (q (1 - q)). $

= Problem 3
Let $s > 0$. Jensen's inequality and the subgaussian property give
$ E[max_(i <= n) X_i] <= 1/s log(sum_(i=1)^n E[e^(s X_i)]) <= (log n) / s + s / 2. $
At $s = sqrt(2 log n)$ the right side equals $sqrt(2 log n)$.

= Problem 4
The first term is 1, and each later term is at most the integral over the unit interval to its left. Thus
$ sum_(t=1)^T 1 / sqrt(t) <= 1 + integral_1^T x^(-1 \/ 2) dif x = 2 sqrt(T) - 1 <= 2 sqrt(T). $

= Problem 5
Let $W = max(X - 1 \/ 2, 0)$. Then $E[W] >= 1 \/ 2$, and $E[W^2] <= v$ because $0 <= W <= X$. By Cauchy-Schwarz, $E[W]^2 <= E[W^2] P(W > 0)$. Therefore
$ P(X > 1 \/ 2) = P(W > 0) >= (E[W]^2) / (E[W^2]) >= 1 / (4 v). $

= Problem 6
The two variables are independent, so for $s > 0$
$ E[e^(s (X - Y))] = E[e^(s X)] E[e^(-s Y)] <= e^(s^2). $
The Chernoff bound with $s = Delta \/ 2$ gives
$ P(X - Y >= Delta) <= e^(s^2 - s Delta) = e^(-Delta^2 \/ 4) <= 2 e^(-Delta^2 \/ 8). $
