#set page(paper: "a4", numbering: "1")
#let kl = math.op("kl")

= Problem 1

_Splitting a term._ From $sqrt(n + 1) <= sqrt(t) + sqrt(n + 1 - t)$,
$ 1/sqrt(t (n + 1 - t)) <= 1/sqrt(n + 1) (1/sqrt(t) + 1/sqrt(n + 1 - t)). $

_Summing._ Each of the two sums equals $sum_(t=1)^n 1/sqrt(t) <= integral_0^n 1/sqrt(x) dif x = 2 sqrt(n)$. Hence
$ sum_(t=1)^n 1/sqrt(t (n + 1 - t)) <= (4 sqrt(n))/sqrt(n + 1) <= 4. $

= Problem 2

_The exponent._ Since $1/x >= 1/(p + gamma)$ for $p <= x <= p + gamma$,
$ gamma/(p + gamma) <= integral_p^(p + gamma) 1/x dif x = log((p + gamma)/p). $

_The expectation._ Therefore
$ EE[exp((gamma X)/(p + gamma))] &= 1 - p + p exp(gamma/(p + gamma)) \
  &<= 1 - p + (p + gamma) \
  &= 1 + gamma <= e^gamma. $

= Problem 3

_Conditioning._ By independence,
$ PP(X Y >= t) = integral_0^oo e^(-x) PP(Y >= t/x) dif x = integral_0^oo exp(-x - t/x) dif x. $

_Bounding the integrand._ Let $s = 2 sqrt(t)$. For $x > 0$ we have $x + t/x >= max(s, x)$, by AM–GM and because $t > 0$. Thus
$ PP(X Y >= t) <= s e^(-s) + integral_s^oo e^(-x) dif x = (1 + 2 sqrt(t)) e^(-2 sqrt(t)). $

= Problem 4

_Centring._ Because $EE[X] = 0$,
$ EE[log(1 + e^(a X))] = EE[log(1 + e^(a X)) - (a X)/2] = EE[log(e^(-a X slash 2) + e^(a X slash 2))]. $

_Jensen._ The logarithm is concave, and each exponential has mean $e^(a^2 slash 8)$. Hence
$ EE[log(1 + e^(a X))] <= log(2 e^(a^2 slash 8)) = log 2 + a^2/8. $

= Problem 5

_Log-sum inequality._ Write $1 - c p = c (1 - p) + (1 - c)$, and likewise for $q$. All the parts are positive, so
$ (1 - c p) log((1 - c p)/(1 - c q)) <= c (1 - p) log((1 - p)/(1 - q)) + (1 - c) log 1. $

_Conclusion._ Adding the remaining term of the divergence,
$ kl(c p, c q) <= c p log(p/q) + c (1 - p) log((1 - p)/(1 - q)) = c dot kl(p, q). $

= Problem 6

_Young's inequality._ With the conjugate exponents $3$ and $3/2$,
$ a R^(2/3) <= 2/3 a^3 + 1/3 R. $

_Absorbing._ The hypothesis now gives $2/3 R <= 2/3 a^3 + b$. Since $b >= 0$,
$ R <= a^3 + 3/2 b <= a^3 + 3 b. $
