#set document(title: "Midterm solutions")
#set par(justify: true)

= Problem 1

Let $macron(X) = 1/n sum_(i=1)^n X_i$. Then $EE[macron(X)] = p$ and, by independence,
$ "Var"(macron(X)) = (p (1 - p))/n <= 1/(4 n). $
Chebyshev's inequality gives
$ PP(abs(macron(X) - p) >= epsilon) <= ("Var"(macron(X)))/epsilon^2 <= 1/(4 n epsilon^2). $

= Problem 2

Let $S = sum_(i=1)^m (X_i - Y_i)$. By independence,
$ EE[e^(lambda S)] = product_(i=1)^m EE[e^(lambda X_i)] EE[e^(-lambda Y_i)] <= e^(m lambda^2). $
By the Chernoff method,
$ PP(S >= m Delta) <= inf_(lambda > 0) e^(m lambda^2 - lambda m Delta) = e^(-m Delta^2 \/ 4), $
the infimum being attained at $lambda = Delta/2$.

= Problem 3

We use $log y <= y - 1$ for $y > 0$, and $e^(-x) - 1 <= -x + x^2/2$ for $x >= 0$:
$ log EE[e^(-eta X)] &<= EE[e^(-eta X) - 1] \
  &<= EE[-eta X + (eta^2 X^2)/2] \
  &= -eta mu + (eta^2 v)/2. $

= Problem 4

Put $a = Delta^2/2$. Since $e^(-a x)$ is decreasing in $x$,
$ sum_(t=1)^T e^(-a t) <= sum_(t=1)^T integral_(t-1)^t e^(-a x) dif x = (1 - e^(-a T))/a <= 1/a = 2/Delta^2. $

= Problem 5

Choose $m$ so that $e^(m Delta^2 \/ 4) = (T Delta^2)/4$. The right side exceeds $1$, so $m > 0$, and
$ R &<= m Delta + T Delta dot 4/(T Delta^2) \
  &= 4/Delta log((T Delta^2)/4) + 4/Delta \
  &= 4/Delta (1 + log((T Delta^2)/4)). $

= Problem 6

Put $x = 2 epsilon <= 1/2$. The divergence between two coins does not depend on their order, so
$ "kl"(1/2, 1/2 + epsilon) &= "kl"(1/2 + epsilon, 1/2) \
  &= (1 + x)/2 log(1 + x) + (1 - x)/2 log(1 - x) \
  &= sum_(k=1)^oo x^(2 k)/(2 k (2 k - 1)) \
  &<= x^2/(2 (1 - x^2)). $
As $1 - x^2 >= 3/4$, this is at most $2/3 x^2 = 8/3 epsilon^2 <= 3 epsilon^2$.
