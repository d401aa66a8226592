#set page(paper: "a4")
#set text(size: 11pt)

= Problem 1
Let $phi.alt$ be the density. For $u >= 0$ the ratio $phi.alt(t + u) \/ phi.alt(u) = e^(-t u - t^2 \/ 2)$ is at most $e^(-t^2 \/ 2)$. So
$ P(X >= t) = integral_0^oo phi.alt(t + u) dif u <= e^(-t^2 \/ 2) integral_0^oo phi.alt(u) dif u = 1/2 e^(-t^2 \/ 2). $

= Problem 2
Taylor's theorem gives, for $x in [0, 1]$ and some $xi >= 0$,
$ e^(-lambda x) = 1 - lambda x + (lambda^2 x^2)/2 e^(-xi) <= 1 - lambda x + (lambda^2 x)/2. $
The bound is affine in $x$, so the expectation passes through it:
$ E[e^(-lambda X)] <= 1 - lambda mu + (lambda^2 mu)/2 <= exp(-lambda mu + (lambda^2 mu)/2). $

= Problem 3
Take the state $z_t = 1 + sum_(s=1)^t a_s$ and the storage function $V_t = 2 ln z_t$, with $V_0 = 0$. Since $ln y >= 1 - 1 \/ y$,
$ V_t - V_(t-1) = 2 ln (z_t / z_(t-1)) >= (2 a_t)/(z_(t-1) + a_t) >= a_t / z_(t-1), $
where the last step uses $a_t <= 1 <= z_(t-1)$. So each term of the sum is paid for by an increase of $V$, and the total is at most $V_n$, which is the right-hand side.

= Problem 4
Normalise the gap: $Delta = k sqrt((8 ln T) / T)$ for some $k > 0$. With $B = sqrt(8 T ln T)$ the hypotheses become $R <= k B$ and $R <= Delta + B \/ k$. For $k <= 1$ the first gives $R <= B$. For $k > 1$ the second gives $R <= 1 + B$.

= Problem 5
Since $0 < 1 - q < 1$, we have $ln((1-p)/(1-q)) >= ln(1-p)$. Hence
$ "kl"(p, q) >= p ln(p/q) + (1-p) ln(1-p) = p ln(1/q) - H(p), $
and the entropy $H(p)$ of a two-letter alphabet is at most $ln 2$ nats, the value for equiprobable letters.

= Problem 6
The hypotheses say that $X$ has unit power and kurtosis at most $3$, the kurtosis of a standard Gaussian $Z$. At equal power, a smaller kurtosis means a less peaky signal and so a larger rectified mean. The worst case is therefore the Gaussian itself:
$ E[abs(X)] >= E[abs(Z)] = sqrt(2/pi) approx 0.798. $
This is more than $1 \/ sqrt(3) approx 0.577$.
