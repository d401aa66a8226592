#set page(paper: "a4")
#set text(size: 11pt)

= Sheet 6

== Problem 1
(a) $X <= mu \/ 2$ is the same event as $2^(-X) >= 2^(-mu \/ 2)$.

(b) By Markov and (a), $P(X <= mu \/ 2) <= 2^(mu \/ 2) E[2^(-X)]$.

(c) The mean of $X$ is $mu$, so $E[2^(-X)] = 2^(-E[X]) = 2^(-mu)$.

(d) By (b) and (c), $P(X <= mu \/ 2) <= 2^(-mu \/ 2) <= e^(-mu \/ 8)$, because $log 2 >= 1 \/ 4$.

== Problem 2
Let $q = 1 - p$ and $G(s) = E[s^X]$.

(a) $G(s) = (q + p s)^n$ by the binomial theorem.

(b) $integral_0^1 s^k dif s = 1 / (k + 1)$, so $E[1 / (X + 1)] = integral_0^1 G(s) dif s$.

(c) By (a), the integral is $(1 - q^(n + 1)) / ((n + 1) p)$.

(d) Since $q > 0$, (b) and (c) give $E[1 / (X + 1)] <= 1 / ((n + 1) p)$.

== Problem 3
Let $b_t = 1 + sum_(s=1)^t a_s$, with $b_0 = 1$, and $c_t = a_t \/ b_(t - 1)$.

(a) $0 <= c_t <= 1$, since $0 <= a_t <= 1 <= b_(t - 1)$.

(b) By (a), $log(1 + c_t) >= c_t / (1 + c_t) >= c_t / 2$.

(c) $log(1 + c_t) = log b_t - log b_(t - 1)$.

(d) Summing (b) and using (c), $sum_(t=1)^n c_t <= 2 log b_n$, as required.

== Problem 4
Let $r = sqrt(B \/ A)$, so that $A r = B \/ r = sqrt(A B)$.

(a) $eta = 1 \/ (2 + r)$ is positive and at most $1 \/ 2$.

(b) By (a) and the hypothesis, $R <= A (2 + r) + B / (2 + r)$.

(c) $B / (2 + r) <= B / r$.

(d) By (b) and (c), $R <= 2 A + 2 sqrt(A B)$.

== Problem 5
Let $D(x, y) = x log(x \/ y) - x + y$ for $x, y > 0$.

(a) $"kl"(p, q) = D(p, q) + D(1 - p, 1 - q)$, as the linear terms cancel.

(b) $log(x \/ y) = 2 log sqrt(x \/ y) >= 2 (1 - sqrt(y \/ x))$.

(c) By (b), $D(x, y) >= x + y - 2 sqrt(x y) = (sqrt(x) - sqrt(y))^2 >= 0$.

(d) By (a) and (c), $"kl"(p, q) >= D(p, q) >= (sqrt(p) - sqrt(q))^2$.

== Problem 6
(a) $E[max(X - a, 0)] = integral_a^oo P(X > t) dif t$.

(b) For $t >= a$, $P(X > t) <= e^(-t^2 \/ (2 sigma^2)) <= t / a e^(-t^2 \/ (2 sigma^2))$.

(c) $integral_a^oo t e^(-t^2 \/ (2 sigma^2)) dif t = sigma^2 e^(-a^2 \/ (2 sigma^2))$.

(d) By (a), (b) and (c), $E[max(X - a, 0)] <= sigma^2 / a e^(-a^2 \/ (2 sigma^2))$.
