/* The baseline for simulator.py: UCB in a plain loop, with an inlined SFC64 and a ziggurat.
 *
 * ARMS, GAUSSIAN, ANYTIME and CACHED are fixed at compile time, so that the compiler can unroll.
 * With CACHED, only the pulled arm's terms are computed again. Ties go to the first arm. */
#include <math.h>
#include <stdint.h>

typedef struct { uint64_t a, b, c, counter; } Generator;

static inline uint64_t next(Generator *g) {
    uint64_t result = g->a + g->b + g->counter++;
    g->a = g->b ^ (g->b >> 11);
    g->b = g->c + (g->c << 3);
    g->c = ((g->c << 24) | (g->c >> 40)) + result;
    return result;
}

static inline double uniform(Generator *g) { return (int64_t)(next(g) >> 11) * 0x1p-53; }

#define LAYERS 256
#define TAIL 3.6541528853610088
static double edge[LAYERS + 1], height[LAYERS + 1];

static void build_ziggurat(void) {
    const double area = 0.00492867323399;
    edge[0] = area / exp(-TAIL * TAIL / 2);
    edge[1] = TAIL;
    for (int i = 2; i < LAYERS; i++)
        edge[i] = sqrt(-2 * log(area / edge[i - 1] + exp(-edge[i - 1] * edge[i - 1] / 2)));
    for (int i = 0; i <= LAYERS; i++) height[i] = exp(-edge[i] * edge[i] / 2);
}

static inline double normal(Generator *g) {
    for (;;) {
        uint64_t bits = next(g);
        int i = bits & (LAYERS - 1);
        double x = ((int64_t)bits >> 11) * 0x1p-52 * edge[i];
        if (fabs(x) < edge[i + 1]) return x;
        if (i == 0) {
            double beyond;
            do beyond = -log(1 - uniform(g)) / TAIL;
            while (-2 * log(1 - uniform(g)) < beyond * beyond);
            return copysign(TAIL + beyond, x);
        }
        if (height[i] + uniform(g) * (height[i + 1] - height[i]) < exp(-x * x / 2)) return x;
    }
}

double mean_regret(const double *means, long horizon, long runs, uint64_t seed) {
    Generator g = {seed, seed, seed, 1};
    for (int i = 0; i < 12; i++) next(&g);
    build_ziggurat();
    double regret = 0, scale = sqrt(4 * log(horizon));
    for (long run = 0; run < runs; run++) {
        double pulls[ARMS] = {0}, sums[ARMS] = {0}, base[ARMS], width[ARMS];
        for (long t = 1; t <= horizon; t++) {
            int arm = t - 1;
            if (t > ARMS) {
                double now = ANYTIME ? sqrt(2 * log(t)) : scale, highest = -INFINITY;
                for (int a = 0; a < ARMS; a++) {
                    double index = !CACHED   ? sums[a] / pulls[a] + now / sqrt(pulls[a])
                                   : ANYTIME ? base[a] + now * width[a]
                                             : base[a];
                    if (index > highest) highest = index, arm = a;
                }
            }
            pulls[arm] += 1;
            sums[arm] += GAUSSIAN ? means[arm] + normal(&g) : uniform(&g) < means[arm];
            if (CACHED) {
                width[arm] = 1 / sqrt(pulls[arm]);
                base[arm] = sums[arm] / pulls[arm] + (ANYTIME ? 0 : scale * width[arm]);
            }
        }
        for (int a = 0; a < ARMS; a++) regret += (means[0] - means[a]) * pulls[a];
    }
    return regret / runs;
}
