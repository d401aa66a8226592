#set page(margin: 2.2cm)

= Problem 1

Call the probability $A = P(X >= 3 mu)$ and let $B = E[e^X]$.

(a) By Markov's inequality for $e^X$, $A <= e^(-3 mu) B$.

(b) $B = sum_(k=0)^oo e^(-mu) (e mu)^k / (k!) = e^((e - 1) mu)$.

(c) Since $e - 1 <= 2$, (b) gives $B <= e^(2 mu)$.

(d) From (a) and (c), $A <= e^(-mu)$.

= Problem 2

(a) Put $Y = X \/ c$. For $s > 0$, $P(Y > s) = P(X > c s) <= s^(-3)$.

(b) As $Y >= 0$, $E[Y^2] = A + B$, where
$ A = integral_0^1 2 s P(Y > s) dif s, quad B = integral_1^oo 2 s P(Y > s) dif s. $

(c) Probabilities are at most 1, so $A <= 1$.

(d) By (a), $B <= integral_1^oo 2 s^(-2) dif s = 2$.

(e) So $E[X^2] = c^2 (A + B) <= 3 c^2$.

= Problem 3

Let $D_t = 1 + a_1 + dots + a_t$ and $D_0 = 1$. Let $L$ be the left side.

(a) $D_t <= 2 D_(t-1)$, because $a_t <= 1 <= D_(t-1)$.

(b) So for $x$ in $[D_(t-1), D_t]$ we have $1 \/ D_(t-1) <= 2 \/ x$.

(c) Integrate (b) over that interval, whose length is $a_t$:
$ a_t / D_(t-1) <= 2 (log D_t - log D_(t-1)). $

(d) Sum (c) over $t$ to get $L <= 2 log D_n$.

= Problem 4

Let $A = m Delta$ and $B = T Delta exp(-m Delta^2 \/ 4)$, so $R <= A + B$.

(a) Choose $m = 2 sqrt(T) \/ Delta$, which is positive. Then $A = 2 sqrt(T)$.

(b) With this choice $B = T Delta exp(-Delta sqrt(T) \/ 2)$.

(c) By $e^(-x) <= 1 \/ x$ for $x > 0$, $B <= T Delta dot 2 / (Delta sqrt(T)) = 2 sqrt(T)$.

(d) Adding (a) and (c), $R <= 4 sqrt(T)$.

= Problem 5

Let $K = "kl"(1\/2 - epsilon, 1\/2 + epsilon)$, $U = log(1 + 2 epsilon)$ and $V = -log(1 - 2 epsilon)$.

(a) $K = -(1\/2 - epsilon)(U + V) + (1\/2 + epsilon)(U + V) = 2 epsilon (U + V)$.

(b) $U <= 2 epsilon$.

(c) $V = log(1 + (2 epsilon) / (1 - 2 epsilon)) <= (2 epsilon) / (1 - 2 epsilon) <= 4 epsilon$, as $epsilon <= 1\/4$.

(d) Hence $K <= 12 epsilon^2 <= 16 epsilon^2$.

= Problem 6

Let $M = max_i X_i$ and $W_i = e^(X_i \/ 2)$.

(a) $E[W_i] = integral_0^oo e^(-x \/ 2) dif x = 2$ for every $i$.

(b) By Jensen's inequality, $e^(E[M] \/ 2) <= E[e^(M \/ 2)] = E[max_i W_i]$.

(c) The $W_i$ have the same law, so $E[max_i W_i] <= max_i E[W_i] = 2 <= 2 n$.

(d) Take logarithms in (b) and (c): $E[M] <= 2 log(2 n)$.
