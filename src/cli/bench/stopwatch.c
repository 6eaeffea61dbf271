/* OpenMP gives regions of the same size the same threads. So a region before the work and one after
 * it let each of the work's threads read its own clocks, and no other thread is counted. */
#include "cli/bench/stopwatch.h"

#include "base/machine.h"
#include "base/text.h"
#include "base/threads.h"

#include <math.h>
#include <omp.h>
#include <time.h>
#include <unistd.h>

machine_times read_machine_times(const char *path)
{
    enum { USER, NICE, SYSTEM, IDLE, IO_WAIT, INTERRUPTS, SOFT_INTERRUPTS, STEAL };
    char line[256] = "";
    bg_read_system_field(path, "cpu ", line, sizeof line);
    const double tick = 1 / (double)sysconf(_SC_CLK_TCK);
    machine_times times = {0};
    const char *at = line;
    uint64_t ticks;
    for (int field = USER; field <= STEAL && bg_scan_unsigned(&at, &ticks); field++) {
        if (field != IDLE && field != IO_WAIT)
            times.busy += tick * (double)ticks;
        if (field == STEAL)
            times.stolen = tick * (double)ticks;
    }
    return times;
}

/* The file has the nanoseconds that this thread has run, and then those that it has waited to. */
static double seconds_waited(void)
{
    char line[128] = "";
    bg_read_system_field("/proc/thread-self/schedstat", "", line, sizeof line);
    const char *at = line;
    uint64_t ran, waited;
    return bg_scan_unsigned(&at, &ran) && bg_scan_unsigned(&at, &waited) ? 1e-9 * (double)waited
                                                                         : 0;
}

static double seconds_run(void)
{
    struct timespec ran;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &ran);
    return (double)ran.tv_sec + 1e-9 * (double)ran.tv_nsec;
}

static _Thread_local struct {
    double waited, wall, ran;
} at_start;

stopwatch start_stopwatch(uint64_t threads)
{
    /* Idle threads of earlier work may spin, and would take CPUs from this. */
    omp_pause_resource_all(omp_pause_soft);
    stopwatch watch = {.threads = bg_threads_that_fit((uint32_t)threads, BG_THREADS_COMPUTE),
                       .machine = read_machine_times("/proc/stat")};
#pragma omp parallel num_threads(watch.threads)
    {
#pragma omp barrier
        at_start.waited = seconds_waited();
        at_start.wall = bg_seconds();
        at_start.ran = seconds_run();
    }
    watch.start = bg_seconds();
    return watch;
}

timing stop_stopwatch(const stopwatch *watch)
{
    const double wall = bg_seconds() - watch->start;
    double ran = 0, watched = 0, waited = 0;
#pragma omp parallel num_threads(watch->threads) reduction(+ : ran, watched) reduction(max : waited)
    /* Under OMP_DYNAMIC a thread may have started since. */
    if (at_start.wall > 0) {
        ran += seconds_run() - at_start.ran;
        watched += bg_seconds() - at_start.wall;
        waited = seconds_waited() - at_start.waited;
    }
    const machine_times machine = read_machine_times("/proc/stat");
    return (timing){.wall = wall,
                    .thread_time = watched,
                    .cpu_time = ran,
                    .longest_wait = fmin(waited, wall),
                    .machine_busy = machine.busy - watch->machine.busy,
                    .machine_stolen = machine.stolen - watch->machine.stolen};
}
