/* A baseline that was read is written in a form that reads back the same. */
#include "target.h"

#include "check/baseline.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct arena arena = {0};
    struct baseline first = {0};
    struct baseline second = {0};
    struct syntax_fault fault = {0};

    if (baseline_parse(&arena, (struct str){(const char *)data, size}, &first, &fault)) {
        struct str printed = baseline_print(&arena, &first);

        insist(baseline_parse(&arena, printed, &second, &fault), "what was written can be read");
        insist(str_eq(printed, baseline_print(&arena, &second)), "nothing is lost on the way");
    } else {
        insist(fault.message.len, "a refusal has a reason");
    }
    arena_free(&arena);
    return 0;
}
