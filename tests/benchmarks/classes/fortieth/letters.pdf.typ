#set page(paper: "a4")
#set text(size: 11pt)

= Problem 1

Let $Y = 2^X$ and $b = 2^(2 mu)$.

(a) $X >= 2 mu$ exactly when $Y >= b$, so Markov gives $P(X >= 2 mu) <= (E[Y]) / b$.

(b) $X$ has mean $mu$, so $E[Y] = 2^mu$.

(c) By (a) and (b), $P(X >= 2 mu) <= 2^(-mu) = e^(-mu log 2)$.

(d) $log 2 > 1 / 3$, so $P(X >= 2 mu) <= e^(-mu / 3)$.

= Problem 2

Let $A = E[abs(X)]$ and $B = E[abs(X)^3]$.

(a) Cauchy-Schwarz for $abs(X)^(1 / 2)$ and $abs(X)^(3 / 2)$ gives $1 = (E[X^2])^2 <= A B$.

(b) Cauchy-Schwarz for $abs(X)$ and $X^2$ gives $B^2 <= E[X^2] E[X^4] <= 3$.

(c) By (a) and (b), $A >= 1 / B >= 1 / sqrt(3)$.

= Problem 3

Let $K = "kl"(p, q)$, $A = sqrt(p q)$ and $B = sqrt((1 - p) (1 - q))$.

(a) By concavity of the logarithm,
$ -K / 2 = p log sqrt(q / p) + (1 - p) log sqrt((1 - q) / (1 - p)) <= log(A + B). $

(b) $A^2 <= p$ and $B^2 <= 1 - q$.

(c) So $e^(-K) <= (A + B)^2 <= 2 A^2 + 2 B^2 <= 2 (p + 1 - q)$.

(d) Dividing by 2 gives $p + 1 - q >= 1 / 2 e^(-K)$.

= Problem 4

Let $u_t = a_t / V_(t-1)$ and $U = sum_(t=1)^n u_t$.

(a) $0 <= u_t <= 1$, since $V_(t-1) >= 1$.

(b) By convexity $2^u <= 1 + u$ for $0 <= u <= 1$.

(c) So $2^U <= product_(t=1)^n (1 + u_t) = product_(t=1)^n V_t / V_(t-1) = V_n <= 1 + n$.

(d) Hence $U <= (log(1 + n)) / (log 2) <= 2 log(1 + n)$.

= Problem 5

Let $x = sqrt(L + R)$ and $b = sqrt(c)$.

(a) The choice $eta = b / x$ gives $R <= 2 b x$.

(b) As $R = x^2 - L$, this says $(x - b)^2 <= L + c$.

(c) So $x <= b + sqrt(L + c) <= 2 b + sqrt(L)$.

(d) By (a) and (c), $R <= 4 b^2 + 2 b sqrt(L) = 4 c + 2 sqrt(c L)$.

= Problem 6

Let $D = sqrt(S) - sqrt(n)$ and $W = S - n$.

(a) $W = D (sqrt(S) + sqrt(n))$, so $W^2 >= n D^2$.

(b) $W$ is a sum of $n$ independent centred terms $X_i^2 - 1$, each of variance $3 - 1 = 2$. So $E[W^2] = 2 n$.

(c) By (a) and (b), $E[D^2] <= 2$.
