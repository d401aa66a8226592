#set page(paper: "a4")
#set par(justify: true)
#let kl = math.op("kl")

#align(center)[*Concentration exercises*]

== Problem 1
Condition on the sign of $X$. Since $t > 0$,
$ PP(X >= t) = 1/2 PP(X >= t | X > 0). $
The Chernoff bound says $PP(X >= t) <= e^(-t^2 slash 2)$. Conditioning only restricts the sample space, so it cannot raise the probability of an event, and therefore $PP(X >= t | X > 0) <= e^(-t^2 slash 2)$ as well. Inserting this above gives the factor one half.

== Problem 2
For $u >= 0$ one has $e^(-u) <= 1 - u + u^2 slash 2$. Put $kappa = lambda - lambda^2 slash 2$. Because $X^2 <= X$, we get $e^(-lambda X) <= 1 - kappa X$ pointwise. Hence
$ EE[e^(-lambda X)] <= 1 - kappa mu <= e^(-kappa mu), $
the last step being valid for either sign of $kappa$. This is the claim.

== Problem 3
Write $v_t = 1 + sum_(s < t) a_s$. The logarithmic mean is at most the arithmetic mean, that is, $log(y slash x) >= 2 (y - x) slash (x + y)$ for $y >= x > 0$. So
$ log v_(t+1) - log v_t >= (2 a_t) / (2 v_t + a_t) >= (2 a_t) / (3 v_t), $
where we used $a_t <= 1 <= v_t$. Summing from $1$ to $n$,
$ sum_(t=1)^n a_t / v_t <= 3/2 log v_(n+1) <= 2 log v_(n+1), $
since $v_(n+1) >= 1$.

== Problem 4
Write $Delta = theta sqrt(8 log(T) slash T)$ with $theta > 0$, and $M = sqrt(8 T log T)$. The hypotheses become $R <= theta M$ and $R <= Delta + M slash theta$. Use the first if $theta <= 1$ and the second if $theta > 1$. As $Delta <= 1$, both give $R <= 1 + M$.

== Problem 5
We have
$ kl(p, q) = p log(1/q) - (1 - p) log(1 - q) - h(p), $
with $h$ the binary entropy. Here $h'(p) = log((1 - p) / p)$ vanishes at $1 slash 2$ and $h'' < 0$, so $h(p) <= log 2$. Also $-(1 - p) log(1 - q) > 0$. The bound follows.

== Problem 6
Let $m = EE[abs(X)]$, which is positive as $EE[X^2] = 1$. Reweight by $abs(X) slash m$ to get a probability $Q$. Then $EE_Q [abs(X)] = 1 slash m$ and $EE_Q [abs(X)^3] <= 3 slash m$. Jensen's inequality for the cube gives $1 slash m^3 <= 3 slash m$, that is, $m^2 >= 1 slash 3$.
