#set page(margin: 2.2cm)
#set text(size: 11pt)

= Bandits: midterm

== Problem 1

Call the probability $Q$ and put $u = 2 n epsilon^2$.

(a) The $X_i$ are independent and lie in $[0, 1]$, so Hoeffding gives $Q <= 2 e^(-u)$.

(b) An exponential decays faster than any power; in particular $e^(-u) <= 1/(4 u)$ for $u > 0$.

(c) By (a) and (b), $Q <= 1/(2 u) = 1/(4 n epsilon^2)$.

== Problem 2

Let $Z_i = X_i - Y_i$ and $W = 1/m sum_(i=1)^m Z_i$.

(a) $X_i$ and $-Y_i$ are independent and 1-subgaussian, so $Z_i$ is $sqrt(2)$-subgaussian.

(b) The $Z_i$ are independent, so $W$ is $s$-subgaussian with $s^2 = 2/m$.

(c) By the tail bound and (b), $P(W >= Delta) <= exp(-Delta^2/(2 s^2)) = exp(-(m Delta^2)/4)$.

== Problem 3

Let $M = E[e^(-eta X)]$ and $B = -eta mu + (eta^2 v)/2$.

(a) For $x >= 0$ we have $e^(-x) <= 1 - x + x^2/2$.

(b) Put $x = eta X$ in (a) and take expectations: $M <= 1 + B$.

(c) Since $M > 0$, we get $log M <= M - 1 <= B$.

== Problem 4

Let $c = Delta^2/2$ and let $S$ be the sum.

(a) All terms are positive, so $S <= sum_(t=1)^oo e^(-c t) = 1/(e^c - 1)$.

(b) $e^c - 1 >= c > 0$.

(c) Hence $S <= 1/c = 2/Delta^2$.

== Problem 5

Let $K = (T Delta^2)/4$, so $K > 1$.

(a) Substituting $m = (4 u)/Delta^2$, the hypothesis says $R <= 4/Delta (u + K e^(-u))$ for all $u > 0$.

(b) Take $u = log K > 0$. Then $K e^(-u) = 1$.

(c) So $R <= 4/Delta (1 + log K)$, which is the claim.

== Problem 6

Let $D = "kl"(1/2, 1/2 + epsilon)$ and $x = 4 epsilon^2 <= 1/4$.

(a) $D = -1/2 log(1 + 2 epsilon) - 1/2 log(1 - 2 epsilon) = -1/2 log(1 - x)$.

(b) $-log(1 - x) = sum_(k=1)^oo x^k/k <= sum_(k=1)^oo x^k = x/(1 - x) <= (4 x)/3$.

(c) So $D <= (2 x)/3 = 8/3 epsilon^2 <= 3 epsilon^2$.
