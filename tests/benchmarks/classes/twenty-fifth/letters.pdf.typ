#set page(paper: "a4")
#set text(size: 11pt)

= Problem 1
Let $A$ be the average of the $X_i$ and $d = 1/2 - p$, so $d >= 1/4$. Call the probability we want $Q$. Then $Q = P(A - p >= d)$, and Hoeffding's inequality gives
$ Q <= e^(-2 n d^2) <= e^(-2 n \/ 16) = e^(-n \/ 8). $

= Problem 2
Let $q = P(X > 0)$, which is positive because $mu > 0$. Let $u = E[X | X > 0]$ and $v = E[X^2 | X > 0]$. Then $mu = q u$ and $sigma^2 + mu^2 = q v$. By Jensen $v >= u^2$, so
$ sigma^2 + mu^2 >= q u^2 = mu^2 / q. $
Hence $q >= mu^2 / (sigma^2 + mu^2)$ and $P(X = 0) = 1 - q <= sigma^2 / (sigma^2 + mu^2)$.

= Problem 3
Put $A = log(4/3)$, $B = log 2$ and $C = log N$. Taking logarithms of the assumption gives $A M <= B m + C$. From $log(1 + x) >= x$ with $x = 1/3$ we get $A >= 1/3$, and clearly $B <= 1$. So
$ M / 3 <= A M <= m + C, $
and $M <= 3 m + 3 C <= 3 m + 4 log N$.

= Problem 4
Call the sum $S$, and let $c = sqrt(log T)$ and $H = sum_(t=1)^T 1 / sqrt(t)$. Each numerator is at most $c$, so $S <= c H$. The function $1 / sqrt(x)$ decreases, so
$ H <= integral_0^T x^(-1\/2) dif x = 2 sqrt(T). $
Thus $S <= 2 c sqrt(T) = 2 sqrt(T log T)$.

= Problem 5
Let $K = "kl"(1/2, 1/2 + epsilon)$ and $w = 4 epsilon^2$, so $w <= 1/4$. Adding the two logarithms in the definition and using $log y <= y - 1$,
$ K = 1/2 log(1 / (1 - w)) <= w / (2 (1 - w)) <= (2 w) / 3. $
So $K <= 8/3 epsilon^2 <= 3 epsilon^2$.

= Problem 6
Write $x = sqrt(L)$, $r = sqrt(a)$, $s = sqrt(b)$. We know $x^2 <= r^2 + s x$. Completing the square,
$ (x - s/2)^2 <= r^2 + s^2 / 4 <= (r + s/2)^2, $
so $x <= r + s$. Then $L <= r^2 + s x <= r^2 + r s + s^2 = a + sqrt(a b) + b$.
