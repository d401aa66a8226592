#set page(paper: "us-letter")
#set text(size: 11pt)

= Problem 1

Let $S$ be the sum and $m = n p$ its mean. Put $A = P(S >= 2 m)$ and $B = E[2^S]$.

(a) By Markov applied to $2^S$, $A <= B dot 4^(-m)$.

(b) By independence, $B = (1 + p)^n <= e^m$.

(c) So $A <= C^m$, where $C = e \/ 4$.

(d) $C < 0.68$ and $e^(-1\/3) > 0.71$. Hence $A <= e^(-m\/3) = e^(-n p\/3)$.

= Problem 2

Let $Y = X \/ sigma$, which is 1-subgaussian, and $K = E[Y^4]$.

(a) For $t >= 0$, $P(|Y| > t) <= 2 e^(-t^2\/2)$.

(b) So $K = integral_0^oo 4 t^3 P(|Y| > t) dif t <= 8 J$, where $J = integral_0^oo t^3 e^(-t^2\/2) dif t$.

(c) An antiderivative is $-(t^2 + 2) e^(-t^2\/2)$, so $J = 2$.

(d) Hence $E[X^4] = sigma^4 K <= 16 sigma^4$.

= Problem 3

Let $a = Delta^2 \/ 2$ and $G = sum_(t=1)^n e^(-a t)$. We want $Delta G <= 2 \/ Delta$.

(a) Adding the missing positive terms, $G <= sum_(t=0)^oo e^(-a t) = 1 / (1 - e^(-a))$.

(b) The usual exponential inequality says $1 - e^(-a) >= a$.

(c) So $G <= 1 \/ a = 2 \/ Delta^2$, and $Delta G <= 2 \/ Delta$.

= Problem 4

Let $L = log T > 0$, $A = T Delta$, $B = 16 L \/ Delta$ and $C = 4 sqrt(T L)$.

(a) $A B = 16 T L = C^2$ and all three are positive, so $A$ and $B$ cannot both exceed $C$.

(b) If $A <= C$, then $R <= A <= 3 + C$.

(c) If $B <= C$, then $R <= 3 Delta + B <= 3 + C$, as $Delta <= 1$.

In both cases $R <= 3 + 4 sqrt(T log T)$.

= Problem 5

Write $"kl"(p, q) = B - A$, with $A = p log(q \/ p)$ and $B = (1 - p) log((1 - p) \/ (1 - q))$.

(a) From $log y >= 1 - 1 \/ y$ we get $B >= q - p$.

(b) For $v >= 1$, $log v <= (v - 1 \/ v) \/ 2$. (This is $s <= sinh s$ at $s = log v >= 0$.)

(c) With $v = q \/ p$ this gives $A <= (q^2 - p^2) / (2 q)$.

(d) So
$ "kl"(p, q) >= (q - p) (1 - (q + p) / (2 q)) = (q - p)^2 / (2 q). $

= Problem 6

Let $M = max_i X_i$, $m = E[M]$, $L = log n > 0$, and let $b > 0$.

(a) By Jensen, $e^(b m) <= E[e^(b M)]$.

(b) $E[e^(b M)] <= sum_(i=1)^n E[e^(b X_i)] <= e^(L + b^2\/2)$.

(c) So $m <= L \/ b + b \/ 2$. With $b = sqrt(2 L)$ this is $m <= sqrt(2 L) = sqrt(2 log n)$.
