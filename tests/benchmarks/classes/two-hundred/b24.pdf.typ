#set page(paper: "a4")
#set par(justify: true)
#let kl = math.op("kl")

#align(center)[*Exercise sheet: bounds*]

== Problem 1
Put $x = t + s$ with $s >= 0$. The cross term in $x^2 = t^2 + 2 t s + s^2$ is nonnegative, and leaving it out only enlarges the integrand:
$ PP(X >= t) = integral_0^oo exp(-(t + s)^2 / 2) / sqrt(2 pi) dif s <= exp(-t^2 / 2) integral_0^oo exp(-s^2 / 2) / sqrt(2 pi) dif s. $
The remaining integral is $PP(X >= 0) = 1/2$.

== Problem 2
As in the analysis of Hedge, $exp(-z) <= 1 - z + z^2 / 2$ for nonnegative losses $z$. The second moment obeys $EE[X^2] <= EE[X] = mu$ because $X in [0, 1]$. Together with $1 + z <= exp(z)$,
$ EE[exp(-lambda X)] <= 1 - lambda mu + (lambda^2 mu) / 2 <= exp(-lambda mu + (lambda^2 mu) / 2). $

== Problem 3
The function $k(z) = 2 ln(1 + z) - z$ has $k(0) = 0$ and $k'(z) = (1 - z) / (1 + z) >= 0$ on $[0, 1]$, so it is nonnegative there. Let $U_t = 1 + a_1 + dots + a_t$ and $U_0 = 1$. Evaluating at $z = a_t / U_(t-1) <= 1$,
$ a_t / U_(t-1) <= 2 ln U_t - 2 ln U_(t-1). $
These bounds telescope to $2 ln U_n$.

== Problem 4
Split at the usual scale $1 / sqrt(T)$, and note that $8 ln T >= 8 ln 2 > 1$.

- Small gap, $Delta <= 1 / sqrt(T)$: here $R <= T Delta <= sqrt(T) <= sqrt(8 T ln T)$.
- Large gap, $Delta > 1 / sqrt(T)$: here $R <= 1 + 8 ln T dot sqrt(T)$. A factor larger than one can be moved under the root, so this is at most $1 + sqrt(8 T ln T)$.

== Problem 5
Let $r = 1 / (2 - q) in (0, 1)$, so that $1 - r = r (1 - q)$. Then
$ 0 <= kl(p, r) = p ln p + (1 - p) ln((1 - p) / (1 - q)) - ln r = kl(p, q) - p ln(1 / q) + ln(2 - q). $
Since $ln(2 - q) < ln 2$, the claim follows.

== Problem 6
Let $m = EE[abs(X)]$, which is positive as $EE[X^2] = 1$. Define a probability measure with density $abs(X) / m$. Under it, $abs(X)$ has mean $1 / m$ and third moment $EE[X^4] / m <= 3 / m$. Jensen's inequality for the cube gives
$ 1 / m^3 <= 3 / m, $
so $m^2 >= 1 / 3$ and $m >= 1 / sqrt(3)$.
