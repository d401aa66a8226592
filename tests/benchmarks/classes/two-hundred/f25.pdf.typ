#set page(margin: 2.2cm)
#let av(x) = $lr(⟨ #x ⟩)$

Angle brackets denote expectation values.

== Problem 1
Let $psi(t) = P(X >= t)$. For $x >= t$ we have $x^2 - t^2 = (x - t)(x + t) >= (x - t)^2$. Hence
$ e^(t^2 \/ 2) psi(t) = 1 / sqrt(2 pi) integral_t^oo e^(-(x^2 - t^2) \/ 2) dif x <= 1 / sqrt(2 pi) integral_t^oo e^(-(x - t)^2 \/ 2) dif x = 1/2. $

== Problem 2
Since $lambda X >= 0$, we have $e^(-lambda X) <= 1 - lambda X + lambda^2 X^2 \/ 2$. With $X^2 <= X$ and $1 + y <= e^y$ this becomes $e^(-lambda X) <= e^(kappa X)$, where $kappa = -lambda + lambda^2 \/ 2$. The exponent is now linear in $X$, so the average passes through it:
$ av(e^(-lambda X)) <= av(e^(kappa X)) = e^(kappa av(X)) = e^(-lambda mu + lambda^2 mu \/ 2). $

== Problem 3
Set $J_0 = 1$ and $J_t = J_(t-1) + a_t$. For $y = a_t \/ J_(t-1)$, which is in $[0, 1]$,
$ J_t^2 / J_(t-1)^2 = (1 + y)^2 >= 1 + 2 y >= e^y, $
because the chord of the exponential on $[0, 1]$ has slope $e - 1 < 2$. Multiply over all $t$:
$ J_n^2 >= exp(sum_(t=1)^n a_t / J_(t-1)). $
The logarithm of this is the desired inequality.

== Problem 4
The product of the two hypotheses is useful if one first subtracts. We may assume $R > 1$. Then $R - 1 <= 8 ln T \/ Delta$ gives an upper limit on the gap, while $R <= T Delta$ gives a lower one:
$ (R - 1) / T <= Delta <= (8 ln T) / (R - 1). $
Comparing the outer terms, $(R - 1)^2 <= 8 T ln T$, so $R <= 1 + sqrt(8 T ln T)$.

== Problem 5
Let $f(x) = x ln x$, convex since its second derivative is $1 \/ x > 0$. Midpoint convexity gives $f(p) + f(1 - p) >= 2 f(1 \/ 2) = -ln 2$. So
$ "kl"(p, q) = f(p) + f(1 - p) + p ln(1/q) + (1 - p) ln(1/(1 - q)) >= p ln(1/q) - ln 2, $
the term with $1 - q$ being positive.

== Problem 6
Put $A = abs(X)$. Hölder with weights $2 \/ 3$ and $1 \/ 3$ bounds the mean of a geometric mean:
$ av(A^2) = av(A^(2 \/ 3) (A^4)^(1 \/ 3)) <= av(A)^(2 \/ 3) av(A^4)^(1 \/ 3). $
Cubing, $1 <= 3 av(A)^2$, and therefore $av(A) >= 1 \/ sqrt(3)$.
