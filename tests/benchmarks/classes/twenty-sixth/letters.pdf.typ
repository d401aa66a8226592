#set page(paper: "a4")
#set text(size: 11pt)

= Problem 1
Let $G = E[k^X]$. For our binomial,
$ G = (1 + (k - 1)/n)^n <= e^(k - 1). $
Since $k >= 1$, on the event $X >= k$ we have $k^X >= k^k$. By Markov,
$ P(X >= k) <= G / k^k <= e^(k - 1) / k^k <= (e/k)^k. $

= Problem 2
Let $S$ be the sum and $W = sum_(i < j) X_i X_j$, so that $S^2 = n + 2 W$. Each product in $W$ has mean $0$ and square $1$, and two different products are uncorrelated, because some index occurs in only one of them. So $E[W] = 0$ and $E[W^2] = (n (n - 1))/2$. Then
$ E[S^4] = n^2 + 4 n E[W] + 4 E[W^2] = n^2 + 2 n (n - 1) <= 3 n^2. $

= Problem 3
Let $Y = e^X$ and $u = e^t$. The assumption says that $P(Y >= u) <= N / u$ for all $u >= 1$. This is Markov's inequality for $Y$ with $N$ in the place of the mean, so $E[Y] <= N$. By Jensen,
$ E[X] = E[log Y] <= log E[Y] <= log N <= 1 + log N. $

= Problem 4
Let $c = log N$ and $r = sqrt(L / c)$. Choose $eta = 1 / (1 + r)$, which is between $0$ and $1$. Since $L = c r^2$,
$ R <= (c r^2) / (1 + r) + c (1 + r) <= 2 c r + c. $
And $c r = sqrt(L log N)$, so $R <= 2 sqrt(L log N) + log N$.

= Problem 5
Write $"kl"(p, q) = A + B - H$, where
$ A = p log(1/q), quad B = (1 - p) log(1/(1 - q)), $
and $H$ is the entropy of a coin with bias $p$. We have $B >= 0$ because $1 - q <= 1$, and $H <= log 2$ because the fair coin has the largest entropy. So $"kl"(p, q) >= A - log 2$, which is the claim.

= Problem 6
Let $u_t = 1 / (1 + a_1 + dots + a_t)$ and $u_0 = 1$. These are positive and nonincreasing, and $u_(t-1) - u_t = a_t u_(t-1) u_t$. The sum we want is
$ sum_(t=1)^T a_t u_t^2 <= sum_(t=1)^T a_t u_(t-1) u_t = u_0 - u_T <= 1. $
