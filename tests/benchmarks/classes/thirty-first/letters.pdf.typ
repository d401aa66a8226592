#set page(paper: "a4")
#set text(size: 11pt)

= Problem 1

Call the sum $S$, and let $M = E[e^(2 X_1 \/ 3)]$.

(a) $M = integral_0^infinity e^(-x \/ 3) dif x = 3$.

(b) By independence, $E[e^(2 S \/ 3)] = M^n = 3^n$.

(c) By Markov and (b), $P(S >= 3 n) <= 3^n e^(-2 n)$.

(d) $ln 3 < 1.1$, so $3^n <= e^(1.1 n)$.

(e) By (c) and (d), $P(S >= 3 n) <= e^(-0.9 n) <= e^(-4 n \/ 5)$.

= Problem 2

Let $Z = X \/ sigma$, which is 1-subgaussian, and $W = Z^2$.

(a) The two-sided tail bound gives $P(W > w) = P(|Z| > sqrt(w)) <= 2 e^(-w \/ 2)$ for $w >= 0$.

(b) As $W >= 0$, we have $E[W^2] = integral_0^infinity 2 w P(W > w) dif w$.

(c) From (a) and (b),
$ E[W^2] <= 4 integral_0^infinity w e^(-w \/ 2) dif w = 16. $

(d) So $E[X^4] = sigma^4 E[W^2] <= 16 sigma^4$.

= Problem 3

Let $u_t = sqrt(1 + a_1 + dots + a_t)$ and $u_0 = 1$, so $1 <= u_(t-1) <= u_t$.

(a) $a_t = (u_t - u_(t-1))(u_t + u_(t-1)) <= 2 u_t (u_t - u_(t-1))$.

(b) Divide by $u_t^3$ and use $u_t^2 >= u_t u_(t-1)$:
$ a_t / u_t^3 <= (2 (u_t - u_(t-1))) / (u_t u_(t-1)) = 2 / u_(t-1) - 2 / u_t. $

(c) Add these up:
$ sum_(t=1)^n a_t / u_t^3 <= 2 - 2 / u_n <= 2. $

= Problem 4

Let $D = c sqrt(L)$ and $C = c^2$.

(a) Squaring the hypothesis, $R^2 <= D^2 + C R$.

(b) Complete the square: $(R - C \/ 2)^2 <= D^2 + C^2 \/ 4$.

(c) $D^2 + C^2 \/ 4 <= (D + C \/ 2)^2$, since $C D >= 0$.

(d) So $R - C \/ 2 <= D + C \/ 2$, that is, $R <= c sqrt(L) + c^2$.

= Problem 5

Let $a$ and $b$ be any positive numbers.

(a) From $ln x >= 1 - 1 \/ x$ with $x = sqrt(a \/ b)$,
$ a ln(a / b) >= 2 sqrt(a) (sqrt(a) - sqrt(b)). $

(b) We have $sqrt(a) >= sqrt(a) - sqrt(b)$, and so
$ 2 sqrt(a) (sqrt(a) - sqrt(b)) >= 2 (sqrt(a) - sqrt(b))^2 >= (sqrt(a) - sqrt(b))^2. $

(c) Use (a) and (b) with $a = p$, $b = q$, then with $a = 1 - p$, $b = 1 - q$, and add:
$ "kl"(p, q) >= (sqrt(p) - sqrt(q))^2 + (sqrt(1 - p) - sqrt(1 - q))^2. $

= Problem 6

Let $h = mu \/ 2$ and let $A$ be the event $X > h$.

(a) $X - h <= 1 - h$ on $A$, and $X - h <= 0$ outside $A$.

(b) Taking expectations, $mu - h <= (1 - h) P(A)$.

(c) Here $mu - h = h$ and $1 - h > 0$, so
$ P(A) >= h / (1 - h) = mu / (2 - mu). $
