#set document(title: "Homework 5")
#set par(justify: true)
#let kl = math.op("kl")
#let Var = math.op("Var")

= Problem 1

For $0 < theta <= 1$ the exponential series gives $e^theta - 1 - theta <= (e - 2) theta^2 <= 3 / 4 theta^2$. By Chernoff's method,
$ P(X >= 2 mu) <= exp(mu (e^theta - 1 - 2 theta)) <= exp(mu (3 / 4 theta^2 - theta)). $
At $theta = 2 / 3$ the inner bracket equals $-1 / 3$, so $P(X >= 2 mu) <= e^(-mu / 3)$.

= Problem 2

By AM-GM for three numbers, for every real $x$,
$ abs(x) / sqrt(3) + abs(x) / sqrt(3) + x^4 / 9 >= 3 (x^6 / 27)^(1 / 3) = x^2. $
Put $x = X$ and take expectations:
$ 2 / sqrt(3) E[abs(X)] >= E[X^2] - 1 / 9 E[X^4] >= 2 / 3. $
Hence $E[abs(X)] >= 1 / sqrt(3)$.

= Problem 3

The weighted AM-GM inequality, with weights $p$ and $1 - p$, gives
$ exp(-1 / 2 kl(p, q)) = (q / p)^(p / 2) ((1 - q) / (1 - p))^((1 - p) / 2) <= sqrt(p) sqrt(q) + sqrt(1 - q) sqrt(1 - p). $
Squaring and applying Cauchy-Schwarz,
$ exp(-kl(p, q)) <= (p + 1 - q) (q + 1 - p) <= 2 (p + 1 - q). $
Dividing by 2 proves the claim.

= Problem 4

We have $a_t = V_t - V_(t-1)$, and $1 / x$ is decreasing, so
$ a_t / V_(t-1) <= integral_(V_(t-1))^(V_t) (dif x) / x = log V_t - log V_(t-1). $
The sum telescopes, and $V_n <= 1 + n$, so
$ sum_(t=1)^n a_t / V_(t-1) <= log V_n <= log(1 + n) <= 2 log(1 + n). $

= Problem 5

Choose $eta = sqrt(c / (L + R))$. Then $R <= 2 sqrt(c (L + R))$, and since $R >= 0$ we may square:
$ (R - 2 c)^2 <= 4 c^2 + 4 c L. $
By subadditivity of the square root,
$ R <= 2 c + sqrt(4 c^2 + 4 c L) <= 4 c + 2 sqrt(c L). $

= Problem 6

Since $E[X_i^2] = 1$ and $E[X_i^4] = 3$, independence gives $E[S] = n$ and $Var(S) = 2 n$. Moreover $sqrt(S) + sqrt(n) >= sqrt(n)$, so
$ E[(sqrt(S) - sqrt(n))^2] = E[(S - n)^2 / (sqrt(S) + sqrt(n))^2] <= 1 / n Var(S) = 2. $
