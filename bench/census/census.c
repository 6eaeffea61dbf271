/* The soup census, beside apgluxe on the same soups. */
#include "shell.h"
#include "suite.h"

#include <inttypes.h>

static double measure_soups(const bench_case *self, double *seconds)
{
    *seconds = run_shell(self->text);
    return (double)self->count / *seconds;
}

void add_census_cases(void)
{
    const char *peer = "apgluxe, B3/S23, C1", *path = peer_path("apgluxe");
    /* -t ends it after one haul, which it saves in the scratch folder. */
    if (path)
        add_case((bench_case){peer, "soups/s", measure_soups, .count = 20000,
                              .text = text_of("'%s' -s benchseed -n 20000 -t 1 </dev/null", path)});
    add_case((bench_case){
        "Census, B3/S23, C1", "soups/s", measure_soups, .count = 100000,
        .text = text_of("bitgrid census --root benchseed --soups 100000 --threads 1 --isa %s",
                        bg_isa_name(target_isa())),
        .against = peer, .compared = AS_SPEEDUP, .target = 8});
}
