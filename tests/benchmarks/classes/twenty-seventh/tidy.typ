#set document(title: "Homework 4")
#set par(justify: true)

= Problem 1

Let $S = sum_(i=1)^n X_i$. For $lambda > 0$, Markov's inequality and independence give
$ PP(S <= n (1 - epsilon)) <= e^(lambda n (1 - epsilon)) EE[e^(-lambda S)] = e^(lambda n (1 - epsilon)) (1 + lambda)^(-n). $
Choose $lambda = epsilon / (1 - epsilon)$, so that $1 + lambda = 1 / (1 - epsilon)$. Then
$ PP(S <= n (1 - epsilon)) <= exp(n (epsilon + log(1 - epsilon))) <= exp(- (n epsilon^2) / 2), $
since $log(1 - epsilon) <= - epsilon - epsilon^2 / 2$.

= Problem 2

The series of $cosh$ shows that $1 + (lambda^4 X^4) / 24 <= cosh(lambda X)$. Taking expectations,
$ lambda^4 / 24 EE[X^4] <= EE[cosh(lambda X)] - 1 <= exp((lambda^2 sigma^2) / 2) - 1. $
With $lambda = sqrt(2) / sigma$ this becomes
$ EE[X^4] <= 6 (e - 1) sigma^4 <= 12 sigma^4 <= 16 sigma^4. $

= Problem 3

Define $V_t = 1 + sum_(s=1)^t a_s$. Because $a_t <= 1 <= V_(t-1)$, we have $V_t <= 2 V_(t-1)$. Using $1 - x <= - log x$,
$ sum_(t=1)^n a_t / V_(t-1) &<= 2 sum_(t=1)^n (1 - V_(t-1) / V_t) \
  &<= 2 sum_(t=1)^n log(V_t / V_(t-1)) \
  &= 2 log V_n. $

= Problem 4

Let $f(m) = m Delta + T Delta exp(- (m Delta^2) / 4)$. This function is convex, and
$ f'(m) = Delta - (T Delta^3) / 4 exp(- (m Delta^2) / 4) $
vanishes at $m_0 = 4 / Delta^2 log((T Delta^2) / 4)$, which is nonnegative as $T Delta^2 >= 4$. Applying the hypothesis with $m = m_0$,
$ R <= f(m_0) = 4 / Delta log((T Delta^2) / 4) + 4 / Delta. $
Since $Delta > 0$, it follows that $R <= Delta + 4 / Delta (1 + log((T Delta^2) / 4))$.

= Problem 5

As a function of its first argument, $"kl"(x, q)$ vanishes at $x = q$ together with its derivative, and its second derivative is $1 / (x (1 - x))$. By Taylor's theorem there is $z in (p, q)$ with
$ "kl"(p, q) = (q - p)^2 / (2 z (1 - z)). $
Since $z (1 - z) < z < q$, we conclude that $"kl"(p, q) >= (q - p)^2 / (2 q)$.

= Problem 6

Let $u = 2 sigma^2$. If $X <= 1 / 2$ then $1 + u - X >= u + 1 / 2 > 0$. By Markov's inequality,
$ PP(X <= 1 / 2) <= (EE[(1 + u - X)^2]) / (u + 1 / 2)^2 = (sigma^2 + u^2) / (u + 1 / 2)^2 = (4 sigma^2) / (1 + 4 sigma^2). $
Therefore
$ PP(X > 1 / 2) >= 1 / (1 + 4 sigma^2) >= 1 / (4 (1 + sigma^2)). $
