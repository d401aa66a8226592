#set page(margin: 2.5cm)
#set text(size: 11pt)

= Problem 1

Let $S$ be the sum of the $X_i$ and let $lambda > 0$.

(a) The Laplace transform is $E[e^(-lambda X_i)] = 1 / (1 + lambda)$, so by independence $E[e^(-lambda S)] = (1 + lambda)^(-n)$.

(b) By Markov, $P(S <= n (1 - epsilon)) <= exp(n lambda (1 - epsilon) - n log(1 + lambda))$.

(c) Set $lambda = epsilon$ and use $log(1 + epsilon) >= epsilon - epsilon^2 / 2$. The exponent in (b) is then at most
$ n (epsilon - epsilon^2) - n (epsilon - epsilon^2 / 2) = - (n epsilon^2) / 2. $

(d) So $P(S / n <= 1 - epsilon) <= exp(- n epsilon^2 / 2)$.

= Problem 2

(a) From the lecture, $P(|X| > t) <= 2 exp(- t^2 / (2 sigma^2))$ for $t >= 0$.

(b) Put $Y = X^2 / (2 sigma^2)$. By (a), $P(Y > y) <= 2 e^(-y)$ for $y >= 0$.

(c) Then
$ E[Y^2] = integral_0^oo 2 y P(Y > y) dif y <= 4 integral_0^oo y e^(-y) dif y = 4. $

(d) So $E[X^4] = 4 sigma^4 E[Y^2] <= 16 sigma^4$.

= Problem 3

(a) Let $V_t = 1 + a_1 + dots + a_t$, so that $V_0 = 1$ and $a_t = V_t - V_(t-1)$.

(b) The function $1 / x$ is monotone on the interval from $V_(t-1)$ to $V_t$, which has length $a_t$. So
$ a_t / V_(t-1) <= integral_(V_(t-1))^(V_t) 1 / x dif x = log V_t - log V_(t-1). $

(c) Summing (b) over $t$ gives $sum_(t=1)^n a_t / V_(t-1) <= log V_n$.

(d) As $V_n >= 1$, we have $log V_n <= 2 log V_n$, and the claim follows.

= Problem 4

(a) Write $c = (T Delta^2) / 4$. Then $c >= 1$, so $x = (4 log c) / Delta^2 >= 0$. Let $m$ be the integer with $x <= m < x + 1$.

(b) From $m < x + 1$ we get $m Delta <= Delta + (4 log c) / Delta$.

(c) From $m >= x$ we get $T Delta exp(- (m Delta^2) / 4) <= (T Delta) / c = 4 / Delta$.

(d) Adding (b) and (c), $R <= Delta + 4 / Delta (1 + log c)$.

= Problem 5

(a) For $p <= x <= q$ let $h(x) = "kl"(p, x) - (x - p)^2 / (2 q)$. Then $h(p) = 0$.

(b) The derivative is
$ h'(x) = (x - p) / (x (1 - x)) - (x - p) / q. $

(c) Since $x (1 - x) <= x <= q$ and $x - p >= 0$, the derivative is nonnegative.

(d) So $h(q) >= 0$, which says $"kl"(p, q) >= (q - p)^2 / (2 q)$.

= Problem 6

(a) Let $v = E[X^2] = 1 + sigma^2$, and let $I$ be the indicator of $X > 1 / 2$.

(b) By AM-GM and $I^2 = I$, we have $X I <= X^2 / (4 v) + v I$.

(c) Also $X <= 1 / 2 + X I$. Taking expectations and using (b),
$ 1 <= 1 / 2 + 1 / 4 + v P(X > 1 / 2). $

(d) So $P(X > 1 / 2) >= 1 / (4 v) = 1 / (4 (1 + sigma^2))$.
