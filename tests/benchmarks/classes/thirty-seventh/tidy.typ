#set page(margin: 2.5cm)
#set par(justify: true)
#let kl = math.op("kl")

= Homework 5

== Problem 1
Write $S = sum_(i=1)^n X_i$. For $0 < lambda < 1$, independence gives $EE[e^(lambda S)] = (1 - lambda)^(-n)$. By Markov's inequality with $lambda = 1/2$,
$ PP(S >= 3 n) <= e^(-(3 n) / 2) EE[e^(S / 2)] = exp(-n (3/2 - log 2)). $
As $log 2 <= 3/4$, this is at most $e^(-(3 n) / 4)$. $square$

== Problem 2
By Hölder's inequality with the conjugate exponents $3/2$ and $3$,
$ 1 = EE[abs(X)^(2/3) abs(X)^(4/3)] <= (EE[abs(X)])^(2/3) (EE[X^4])^(1/3). $
Cubing gives $1 <= 3 (EE[abs(X)])^2$, and so $EE[abs(X)] >= 1 / sqrt(3)$. $square$

== Problem 3
We compare with a telescoping sum. For $t >= 1$,
$ 1 / sqrt(t) - 1 / sqrt(t + 1) &= 1 / (sqrt(t) sqrt(t + 1) (sqrt(t) + sqrt(t + 1))) \
  &>= 1 / (sqrt(t) sqrt(t + 1) dot 2 sqrt(t)) \
  &= 1 / (2 t sqrt(t + 1)). $
Also $t sqrt(t + 1) <= (t + 1) sqrt(t)$. Therefore
$ sum_(t=1)^n 1 / ((t + 1) sqrt(t)) <= sum_(t=1)^n 1 / (t sqrt(t + 1)) <= 2 (1 - 1 / sqrt(n + 1)) <= 2. quad square $

== Problem 4
Set $x = sqrt(L + R)$. The hypothesis reads $x^2 - 2 sqrt(c) x - (L + c) <= 0$, so $x$ is at most the larger root:
$ x <= sqrt(c) + sqrt(L + 2 c). $
Substituting back,
$ R <= 2 sqrt(c) x + c &<= 3 c + 2 sqrt(c L + 2 c^2) \
  &<= 2 sqrt(c L) + (3 + 2 sqrt(2)) c \
  &<= 2 sqrt(c L) + 6 c. quad square $

== Problem 5
Using $log y <= y - 1$ with $y = (1 - 2 p) / (1 - p)$,
$ kl(p, 2 p) &= -p log 2 - (1 - p) log((1 - 2 p) / (1 - p)) \
  &>= -p log 2 + p \
  &>= p / 4, $
since $log 2 <= 3/4$. $square$

== Problem 6
The tail bound $PP(X^2 > s) <= 2 e^(-s / (2 sigma^2))$ gives, for integers $k >= 1$,
$ EE[X^(2 k)] = integral_0^oo k s^(k - 1) PP(X^2 > s) dif s <= 2 (2 sigma^2)^k k!. $
By monotone convergence,
$ EE[e^(X^2 / (4 sigma^2))] = 1 + sum_(k=1)^oo (EE[X^(2 k)]) / ((4 sigma^2)^k k!) <= 1 + 2 sum_(k=1)^oo 2^(-k) = 3. quad square $
