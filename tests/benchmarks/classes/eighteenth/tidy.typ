#set page(margin: 2.5cm)
#set par(justify: true)
#let kl = math.op("kl")

#align(center)[*Bandit Theory: Homework 4*]

= Problem 1

For $lambda > 0$, Markov's inequality and the Poisson moment generating function give
$ PP(X >= 2 mu) <= e^(-2 lambda mu) EE[e^(lambda X)] = exp(mu (e^lambda - 1 - 2 lambda)). $
With $lambda = log 2$ the right side equals $(e/4)^mu$. Since $e^4 < 64$, we have $e^(4/3) < 4$, that is, $e/4 < e^(-1/3)$. Therefore $PP(X >= 2 mu) <= e^(-mu/3)$.

= Problem 2

For every real $y$ we have $cosh y >= 1 + y^4/24$. Subgaussianity at $lambda$ and at $-lambda$ then gives
$ 1 + (lambda^4 EE[X^4])/24 <= EE[cosh(lambda X)] <= e^(lambda^2 sigma^2 \/ 2). $
Take $lambda = 1/sigma$. As $sqrt(e) < 5/3$,
$ EE[X^4] <= 24 (sqrt(e) - 1) sigma^4 <= 16 sigma^4. $

= Problem 3

Let $V_t = 1 + sum_(s=1)^t a_s$, so $V_0 = 1$. By the mean value theorem, for some $xi_t in [V_(t-1), V_t]$,
$ log V_t - log V_(t-1) = a_t / xi_t >= a_t / (2 V_(t-1)), $
because $xi_t <= V_(t-1) + 1 <= 2 V_(t-1)$. Summing over $t$,
$ sum_(t=1)^n a_t / V_(t-1) <= 2 log V_n = 2 log(1 + sum_(t=1)^n a_t). $

= Problem 4

Put $x = 4/Delta^2 log((n Delta^2)/4)$ and $m = ceil(x)$. Since $n Delta^2 > 4$, we have $x > 0$ and so $m >= 1$. From $x <= m <= x + 1$,
$ R &<= m Delta + n Delta exp(-(m Delta^2)/4) \
    &<= (x + 1) Delta + n Delta exp(-(x Delta^2)/4) \
    &= Delta + 4/Delta (1 + log((n Delta^2)/4)). $

= Problem 5

The log-sum inequality for the pairs $(p, 1 - p)$ and $(1, 1 - q)$ states that
$ p log(p/1) + (1 - p) log((1 - p)/(1 - q)) >= log(1/(2 - q)). $
The left side is $kl(p, q) - p log(1/q)$, and the right side is at least $-log 2$. Hence
$ kl(p, q) >= p log(1/q) - log 2. $

= Problem 6

We shift the variable by a constant $u > 0$. Since $EE[X + u] = u > 0$, Markov's inequality gives
$ PP(X >= t) = PP(X + u >= t + u) <= (EE[X + u])/(t + u) = u/(t + u). $
Choosing $u = sigma^2/t$,
$ PP(X >= t) <= (sigma^2 \/ t)/(t + sigma^2 \/ t) = sigma^2/(sigma^2 + t^2). $
