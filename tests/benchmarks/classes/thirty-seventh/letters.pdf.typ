#set page(paper: "a4")
#set text(size: 11pt)

= Homework 5

== Problem 1
Let $S = sum_(i=1)^n X_i$.

(a) $E[e^(X_i \/ 2)] = integral_0^oo e^(-x \/ 2) dif x = 2$.

(b) By (a) and independence, $E[e^(S \/ 2)] = 2^n$.

(c) By Markov and (b), $P(S >= 3 n) <= 2^n e^(-3 n \/ 2)$.

(d) Since $2 <= e^(3 \/ 4)$, (c) gives $P(S >= 3 n) <= e^(-3 n \/ 4)$.

== Problem 2
Let $A = E[ |X| ]$ and $B = E[ |X|^3 ]$.

(a) Cauchy-Schwarz gives $B^2 <= E[X^2] E[X^4] <= 3$.

(b) Cauchy-Schwarz again gives $1 = (E[X^2])^2 <= A B$.

(c) By (a) and (b), $1 <= sqrt(3) A$, so $A >= 1 / sqrt(3)$.

== Problem 3
Let $a = sqrt(t)$ and $b = sqrt(t + 1)$, so that $b^2 - a^2 = 1$ and $a < b$.

(a) The term number $t$ is $1 / (a b^2) = ((b - a)(b + a)) / (a b^2)$.

(b) Since $b + a <= 2 b$, it is at most $(2 (b - a)) / (a b) = 2 / a - 2 / b$.

(c) Summing (b) over $t$,
$ sum_(t=1)^n 1 / ((t + 1) sqrt(t)) <= 2 - 2 / sqrt(n + 1) <= 2. $

== Problem 4
Let $u = sqrt(c (L + R))$, so the hypothesis is $R <= 2 u + c$.

(a) $u^2 = c L + c R <= c L + 2 c u + c^2$.

(b) By (a), $(u - c)^2 <= c L + 2 c^2$.

(c) By (b), $u <= c + sqrt(c L + 2 c^2) <= sqrt(c L) + 2.5 c$.

(d) So $R <= 2 u + c <= 2 sqrt(c L) + 6 c$.

== Problem 5
(a) $"kl"(p, 2 p) = A + B$, where $A = -p log 2$ and $B = (1 - p) log((1 - p) / (1 - 2 p))$.

(b) For $x, y > 0$ we have $x log(x \/ y) >= x - y$. So $B >= (1 - p) - (1 - 2 p) = p$.

(c) $A >= -0.7 p$.

(d) Adding (b) and (c), $"kl"(p, 2 p) >= 0.3 p >= p / 4$.

== Problem 6
Let $Z = e^(X^2 \/ (4 sigma^2))$.

(a) Since $X$ is subgaussian, $P(|X| > t) <= e^(-t^2 \/ (2 sigma^2))$ for all $t >= 0$.

(b) For $u >= 1$, (a) gives $P(Z > u) = P(|X| > 2 sigma sqrt(log u)) <= u^(-2)$.

(c) Since $Z >= 1$, $E[Z] = 1 + integral_1^oo P(Z > u) dif u$.

(d) By (b) and (c), $E[Z] <= 1 + 1 = 2 <= 3$.
