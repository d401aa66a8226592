#set page(margin: 2.2cm, numbering: "1")
#set par(justify: true)
#let kl = math.op("kl")

#align(center)[*Concentration of measure: written exercises*]

== Problem 1
On the range of integration $x >= t$, so we may insert a factor $x slash t >= 1$, after which the integral is explicit:
$ PP(X >= t) <= 1 / sqrt(2 pi) integral_t^infinity x / t e^(-x^2 slash 2) dif x = 1 / (t sqrt(2 pi)) e^(-t^2 slash 2). $
It remains to compare constants. We have $sqrt(2 pi) approx 2.51 > 2$ and $t > 0$, so the prefactor $1 slash (t sqrt(2 pi))$ is below $1 slash 2$, which gives the stated bound.

== Problem 2
Let $m(s) = EE[e^(-s X)]$. Differentiation under the expectation is allowed for bounded $X$, and for $s >= 0$
$ m'(s) = -EE[X e^(-s X)] <= -EE[X (1 - s X)] = -mu + s EE[X^2] <= -mu + s mu. $
Integrate over $[0, lambda]$, with $m(0) = 1$:
$ m(lambda) <= 1 - lambda mu + (lambda^2 mu) / 2 <= exp(-lambda mu + (lambda^2 mu) / 2). $

== Problem 3
Put $v_0 = 1$ and $v_t = v_(t-1) + a_t$. The ratio $rho_t = v_t slash v_(t-1)$ lies in $[1, 2]$, and the summand is $rho_t - 1$. On $[1, 2]$ the logarithm has slope at least $1 slash 2$, so $log rho_t >= (rho_t - 1) slash 2$. Therefore
$ sum_(t=1)^n (rho_t - 1) <= 2 log(product_(t=1)^n rho_t) = 2 log v_n. $

== Problem 4
Rescale the gap as $Delta = kappa sqrt((8 log T) slash T)$ with $kappa > 0$, and abbreviate $G = sqrt(8 T log T)$. The hypotheses become $R <= kappa G$ and $R <= Delta + G slash kappa$. Use the former when $kappa <= 1$ and the latter, together with $Delta <= 1$, when $kappa > 1$. Either way $R <= 1 + G$.

== Problem 5
Let $r = 1 slash (2 - q) in (0, 1)$, so that $1 - r = (1 - q) slash (2 - q)$. Then
$ 0 <= kl(p, r) = p log p + (1 - p) log((1 - p) / (1 - q)) + log(2 - q). $
The first two terms add up to $kl(p, q) - p log(1 slash q)$, and the third is less than $log 2$. Rearranging proves the inequality.

== Problem 6
Young's inequality $a b <= 2/3 a^(3 slash 2) + 1/3 b^3$, with $a = (c abs(X))^(2 slash 3)$ and $b = (X^4 slash c^2)^(1 slash 3)$ for $c > 0$, gives
$ X^2 <= 2/3 c abs(X) + X^4 / (3 c^2). $
Choose $c = sqrt(3)$ and take expectations: $1 <= 2 / sqrt(3) EE[abs(X)] + 1/3$. Hence $EE[abs(X)] >= sqrt(3) slash 3 = 1 slash sqrt(3)$.
