#set page(margin: 2cm)

= Bandits homework

== Problem 1

Let $Y = 1 - X$ and $b = 1 - mu/2$.

(a) $Y >= 0$, $E[Y] = 1 - mu$, and $b >= 1/2$ because $mu <= 1$.

(b) By Markov, $P(X <= mu/2) = P(Y >= b) <= (1 - mu)/b$.

(c) So $P(X > mu/2) >= (b - 1 + mu)/b = mu/(2 b) >= mu/2$, since $b <= 1$.

== Problem 2

Let $Q_s$ be the term with index $s$, and $M_s = 1/s sum_(i=1)^s X_i$.

(a) By Hoeffding's lemma, $mu - X_i$ is $1/2$-subgaussian.

(b) By independence, $mu - M_s$ is subgaussian with squared parameter $1/(4 s)$.

(c) Hence $Q_s <= exp(-2 s dot (2 log t)/s) = t^(-4)$.

(d) So $sum_(s=1)^t Q_s <= t^(-3)$.

== Problem 3

Let $F(lambda) = E[e^(lambda X)]$ and $G(lambda) = exp((lambda^2 sigma^2)/2)$.

(a) The coefficient of $lambda^4$ in the power series of $F$ is $(E[X^4])/24$.

(b) The coefficient of $lambda^4$ in the power series of $G$ is $sigma^4/8$.

(c) Since $F(lambda) <= G(lambda)$ for every $lambda$, comparing coefficients gives $(E[X^4])/24 <= sigma^4/8$.

(d) So $E[X^4] <= 3 sigma^4 <= 16 sigma^4$.

== Problem 4

Let $A = sum_(t=1)^T a_t$ and $b_t = sqrt(1 + sum_(s=1)^t a_s)$, with $b_0 = 1$.

(a) $a_t = b_t^2 - b_(t-1)^2 <= 2 b_t (b_t - b_(t-1))$, the difference being $(b_t - b_(t-1))^2$.

(b) By (a), $sum_(t=1)^T a_t/b_t <= 2 (b_T - 1)$.

(c) $b_T = sqrt(1 + A) <= 1 + sqrt(A)$, so the sum is at most $2 sqrt(A)$.

== Problem 5

Let $K = (T Delta^2)/2$ and $u = 2 n Delta^2$.

(a) The hypothesis says $2 Delta R >= u + K e^(-u)$.

(b) From $z >= 1 + log z$ with $z = K e^(-u)$ we get $K e^(-u) >= 1 + log K - u$.

(c) By (a) and (b), $R >= (1 + log K)/(2 Delta)$.

== Problem 6

Let $C = p^2/q + (1 - p)^2/(1 - q)$.

(a) Applying $log z <= z - 1$ to both logarithms, $"kl"(p, q) <= C - 1$.

(b) $q (1 - q) C = p^2 - 2 p q + q$, so $q (1 - q) (C - 1) = (p - q)^2$.

(c) Therefore $"kl"(p, q) <= (p - q)^2/(q (1 - q))$.
