#set page(paper: "a4")
#set par(justify: true)
#let kl = math.op("kl")

= Problem 1

*One term.* For $x in [0, 1]$, the inequalities $1 - x <= e^(-x)$ and $n x <= e^(n x - 1)$ give
$ x (1 - x)^n <= x e^(-n x) <= e^(n x - 1)/n e^(-n x) = 1/(e n). $

*The sum.* Applying this to each $p_i$,
$ sum_(i=1)^K p_i (1 - p_i)^n <= K/(e n). $

= Problem 2

*Second moment.* Shifting the index of the exponential series,
$ EE[1/(X + 1)] = e^(-lambda) sum_(k=0)^oo lambda^k/((k + 1)!) = (1 - e^(-lambda))/lambda <= 1/lambda. $

*Conclusion.* By the Cauchy–Schwarz inequality,
$ EE[1/sqrt(X + 1)] <= sqrt(EE[1/(X + 1)]) <= 1/sqrt(lambda). $

= Problem 3

*Volume.* The joint density of $X_1, dots, X_n$ is at most 1 and vanishes outside the positive orthant. The points of that orthant with coordinate sum at most $t$ form a simplex of volume $t^n slash n!$. Hence
$ PP(sum_(i=1)^n X_i <= t) <= t^n/(n!). $

*Factorial.* Since $log$ is increasing, $log(n!) >= integral_1^n log x dif x >= n log n - n$. So $n! >= (n slash e)^n$, and
$ PP(sum_(i=1)^n X_i <= t) <= ((e t)/n)^n. $

= Problem 4

*Expansion.* By definition,
$ kl(p, 2p) = -p log 2 + (1 - p) log(1 + p/(1 - 2p)). $

*Second term.* Using $log(1 + x) >= x$ for $x >= 0$, and then $1 - p >= 1 - 2p > 0$,
$ (1 - p) log(1 + p/(1 - 2p)) >= (p (1 - p))/(1 - 2p) >= p. $

*Conclusion.* As $log 2 <= 3/4$, we have $kl(p, 2p) >= (1 - log 2) p >= p/4$.

= Problem 5

*Choice of rate.* Let $eta = min(1, (a/b)^(1/3))$, so that $0 < eta <= 1$ and $b eta^3 <= a$.

*Bound.* Then $b eta^2 <= a/eta$, and therefore
$ R <= (2 a)/eta = 2 max(a, a^(2/3) b^(1/3)) <= 2 a + 2 a^(2/3) b^(1/3). $

= Problem 6

*Tail.* For $x > 0$, subgaussianity gives $PP(X > x) <= exp(-x^2/(2 sigma^2))$.

*Integration.* Since $x/c >= 1$ on the range of integration,
$ EE[max(X - c, 0)] &= integral_c^oo PP(X > x) dif x \
  &<= integral_c^oo x/c exp(-x^2/(2 sigma^2)) dif x \
  &= sigma^2/c exp(-c^2/(2 sigma^2)). $
