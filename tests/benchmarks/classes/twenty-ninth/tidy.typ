#set page(paper: "a4")
#set text(size: 11pt)
#let kl = math.op("kl")

#align(center)[*Bandits and concentration: homework*]

= Problem 1

For $lambda > 0$, the Chernoff bound and the Poisson moment generating function give
$ P(X >= 3 mu) <= e^(-3 lambda mu) E[e^(lambda X)] = exp(mu (e^lambda - 1 - 3 lambda)). $
The exponent is smallest at $lambda = log 3$, where it equals $mu (2 - 3 log 3)$. Since $log 3 > 1$,
$ P(X >= 3 mu) <= e^(-mu). $

= Problem 2

Markov's inequality for the third moment reads $P(X > t) <= E[X^3] \/ t^3$. Our hypothesis is this inequality with the constant $c^3$, and it holds for every $t > 0$, so
$ E[X^3] = sup_(t > 0) t^3 P(X > t) <= c^3. $
By Jensen's inequality for the concave function $y^(2\/3)$,
$ E[X^2] <= (E[X^3])^(2\/3) <= c^2 <= 3 c^2. $

= Problem 3

Define $S_t = 1 + sum_(s=1)^t a_s$ and $x_t = a_t \/ S_(t-1)$. Then $0 <= x_t <= 1$, and
$ log(1 + x_t) = integral_0^(x_t) 1 / (1 + u) dif u >= x_t / 2. $
Since $1 + x_t = S_t \/ S_(t-1)$ and $S_0 = 1$,
$ sum_(t=1)^n x_t <= 2 sum_(t=1)^n (log S_t - log S_(t-1)) = 2 log S_n. $

= Problem 4

Let $x = Delta sqrt(T) \/ 2 > 0$ and take $m = 4 log(1 + x) \/ Delta^2$, which is nonnegative. Using $log(1 + x) <= x$,
$ R <= (4 log(1 + x)) / Delta + (T Delta) / (1 + x) <= (4 x) / Delta + (T Delta) / x = 4 sqrt(T). $

= Problem 5

Write $p = 1\/2 - epsilon$, so that the second argument is $1 - p$ and $p >= 1\/4$. Then
$ kl(p, 1 - p) = (1 - 2 p) log((1 - p) / p). $
Since $1 - 2 p = 2 epsilon > 0$ and $log y <= y - 1$,
$ kl(p, 1 - p) <= (1 - 2 p)^2 / p = (4 epsilon^2) / p <= 16 epsilon^2. $

= Problem 6

Let $M = max_i X_i$. Jensen's inequality, followed by bounding a maximum of positive terms by their sum, gives
$ exp(E[M] / 2) <= E[max_i e^(X_i \/ 2)] <= n E[e^(X_1 \/ 2)] = 2 n. $
Taking logarithms, $E[M] <= 2 log(2 n)$.
