#include "support.h"

#include <stdatomic.h>

#include "os/threads.h"

enum {
    JOBS = 5,
    LARGEST_BATCH = 40,
    ROUNDS = 200
};

struct tally {
    unsigned jobs, depth;
    uint64_t seed;
    atomic_uint calls[LARGEST_BATCH];
    atomic_bool is_busy[JOBS];
    atomic_uint *faults;
};

static void run_batch(uint64_t dice, unsigned depth, atomic_uint *faults);

/* cmocka's assertions work only on the main thread, so faults are counted. */
static void count_call(void *context, unsigned worker, size_t index)
{
    struct tally *tally = context;

    if (worker >= tally->jobs || atomic_exchange(&tally->is_busy[worker], true)) {
        ++*tally->faults;
        return;
    }
    tally->calls[index]++;
    if (tally->depth && index % 7 == 0)
        run_batch(tally->seed + index, tally->depth - 1, tally->faults);
    tally->is_busy[worker] = false;
}

static void run_batch(uint64_t dice, unsigned depth, atomic_uint *faults)
{
    struct tally tally = {1 + (unsigned)roll(&dice, JOBS), depth, .faults = faults};
    size_t count = roll(&dice, LARGEST_BATCH + 1);
    size_t grain = 1 + roll(&dice, 4);

    tally.seed = dice;
    os_parallel(tally.jobs, count, grain, count_call, &tally);
    for (size_t i = 0; i < LARGEST_BATCH; i++)
        *faults += tally.calls[i] != (i < count);
}

static void nested_batches_call_each_index_once_and_share_no_worker(void **state)
{
    atomic_uint faults = 0;

    (void)state;
    for (uint64_t seed = 0; seed < ROUNDS; seed++)
        run_batch(seed, 2, &faults);
    assert_int_equal(faults, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(nested_batches_call_each_index_once_and_share_no_worker)};

    return cmocka_run_group_tests(tests, NULL, NULL);
}
