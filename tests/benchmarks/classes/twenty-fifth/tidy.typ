#set page(margin: 2.5cm)
#align(center)[*Homework 4*]

= Problem 1
Let $S = sum_(i=1)^n X_i$. By independence, $EE[3^S] = (1 + 2 p)^n <= (3/2)^n$. Markov's inequality then gives
$ PP(S >= n/2) &= PP(3^S >= 3^(n/2)) \
  &<= (3/2)^n dot 3^(-n/2) \
  &= (3/4)^(n/2) \
  &<= e^(-n/8), $
where the last line uses $1 - x <= e^(-x)$ at $x = 1/4$.

= Problem 2
Set $c = mu / (sigma^2 + mu^2)$. The variable $(1 - c X)^2$ is nonnegative and equals $1$ when $X = 0$. Hence
$ PP(X = 0) &<= EE[(1 - c X)^2] \
  &= 1 - 2 c mu + c^2 (sigma^2 + mu^2) \
  &= sigma^2 / (sigma^2 + mu^2). $

= Problem 3
Taking logarithms, $M log(4/3) <= m log 2 + log N$. Since $log(4/3) = -log(1 - 1/4) >= 1/4$ and $log 2 <= 3/4$,
$ M/4 <= (3 m)/4 + log N. $
Multiplying by $4$ gives $M <= 3 m + 4 log N$.

= Problem 4
We bound the logarithm by its largest value and compare with an integral:
$ sum_(t=1)^T sqrt((log t)/t) &<= sqrt(log T) sum_(t=1)^T 1/sqrt(t) \
  &<= sqrt(log T) integral_0^T 1/sqrt(x) dif x \
  &= 2 sqrt(T log T). $

= Problem 5
Let $f(x) = "kl"(1/2, 1/2 + x) = -1/2 log(1 - 4 x^2)$. Then $f(0) = f'(0) = 0$ and
$ f''(x) = (4 (1 + 4 x^2)) / (1 - 4 x^2)^2. $
On $[0, 1/4]$ this is largest at $x = 0$, so $f''(x) <= 4$. By Taylor's theorem, for some $xi in (0, epsilon)$,
$ f(epsilon) = 1/2 f''(xi) epsilon^2 <= 2 epsilon^2 <= 3 epsilon^2. $

= Problem 6
Completing the square in the hypothesis gives $(sqrt(L) - sqrt(b)/2)^2 <= a + b/4$. Therefore
$ sqrt(L) <= sqrt(b)/2 + sqrt(a + b/4) <= sqrt(a) + sqrt(b), $
and so
$ L <= a + sqrt(b) sqrt(L) <= a + sqrt(a b) + b. $
