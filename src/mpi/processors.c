/* The ranks on a machine compare the sets of processors that they may use. Those whose sets overlap
 * divide them, and one that the launcher has given its own keeps them all. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for sched_getaffinity */

#include "mpi/processors.h"

#include "base/cgroup.h"
#include "base/machine.h"
#include "base/numbers.h"
#include "base/runtime.h"
#include "cli/core/values.h"
#include "cli/output/console.h"
#include "mpi/ranks.h"

#include <omp.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Set for the program that take_over_binding starts. */
#define BINDS_RANKS "BITGRID_BINDS_RANKS"

/* How many processors the launcher left to this rank. */
static int own_processors;

/* An OpenMP that binds has already moved this thread to the first of its places. */
static cpu_set_t own_set(void)
{
    cpu_set_t set;
    CPU_ZERO(&set);
    for (int place = 0; place < omp_get_num_places(); place++) {
        int ids[CPU_SETSIZE];
        const int count = omp_get_place_num_procs(place);
        if (count > CPU_SETSIZE)
            continue;
        omp_get_place_proc_ids(place, ids);
        for (int i = 0; i < count; i++)
            CPU_SET((size_t)ids[i], &set);
    }
    if (CPU_COUNT(&set) == 0 && sched_getaffinity(0, sizeof set, &set) != 0)
        memset(&set, 0xff, sizeof set);
    return set;
}

/* Before MPI starts, only the launcher knows. These are Open MPI's and MPICH's. */
static bool is_known_to_be_alone(void)
{
    const char *count = getenv("OMPI_COMM_WORLD_LOCAL_SIZE");
    count = count ? count : getenv("MPI_LOCALNRANKS");
    return count && strcmp(count, "1") == 0;
}

/* Each rank's OpenMP would put its threads on the same processors, starting from the first. It
 * chooses them before main, and has no call to change them, so only a new start can undo that. */
void take_over_binding(char **argv)
{
    if (omp_get_proc_bind() == omp_proc_bind_false || getenv(BINDS_RANKS) || is_known_to_be_alone())
        return;
    const cpu_set_t set = own_set();
    sched_setaffinity(0, sizeof set, &set);
    setenv(BINDS_RANKS, "1", 1);
    setenv("OMP_PROC_BIND", "false", 1);
    unsetenv("OMP_PLACES");
    unsetenv("GOMP_CPU_AFFINITY");
    char program[4096] = {0};
    if (readlink("/proc/self/exe", program, sizeof program - 1) > 0)
        execv(program, argv);
}

/* The ranks whose sets overlap this one's, itself included, and its place among them. */
typedef struct sharing {
    int count, place;
} sharing;

static sharing compare_sets(const cpu_set_t *own)
{
    int own_rank;
    sharing found = {.count = 1};
    MPI_Comm_rank(ranks.here, &own_rank);
    for (int rank = 0; rank < ranks.size_here; rank++) {
        cpu_set_t common = *own;
        MPI_Bcast(&common, sizeof common, MPI_BYTE, rank, ranks.here);
        CPU_AND(&common, &common, own);
        if (rank != own_rank && CPU_COUNT(&common) > 0) {
            found.count++;
            found.place += rank < own_rank;
        }
    }
    return found;
}

/* Threads that start later inherit the binding. */
static void bind_to_share(cpu_set_t set, sharing among)
{
    const int all = CPU_COUNT(&set), first = all * among.place / among.count;
    const int end = all * (among.place + 1) / among.count;
    int seen = 0;
    for (size_t id = 0; id < CPU_SETSIZE; id++) {
        if (!CPU_ISSET(id, &set))
            continue;
        if (seen < first || (seen > first && seen >= end))
            CPU_CLR(id, &set);
        seen++;
    }
    sched_setaffinity(0, sizeof set, &set);
}

/* A quota of processor time is taken to be for all the ranks here, as the memory is. */
static uint64_t quota_for_a_rank(void)
{
    return bg_cgroup_processors(BG_OWN_CGROUPS, BG_CGROUP_ROOT) / (uint64_t)ranks.size_here;
}

void share_processors(void)
{
    const cpu_set_t set = own_set();
    const sharing among = compare_sets(&set);
    own_processors = omp_get_num_procs();
    const uint64_t share = bg_min((uint64_t)(own_processors / among.count), quota_for_a_rank());
    if (!getenv("OMP_NUM_THREADS"))
        omp_set_num_threads((int)bg_max(share, 1));
    if (getenv(BINDS_RANKS))
        bind_to_share(set, among);
}

/* What the launcher may use is what the job was granted on this machine. It starts each rank as a
 * process group, whose leader may be a wrapper such as `time`, bound like the rank itself. */
static int granted_processors(void)
{
    char leader[16];
    cpu_set_t set;
    snprintf(leader, sizeof leader, "%d/status", (int)getpgrp());
    const uint64_t launcher = bg_read_system_number("/proc", leader, "PPid", 0);
    return launcher && sched_getaffinity((pid_t)launcher, sizeof set, &set) == 0 ? CPU_COUNT(&set)
                                                                                 : own_processors;
}

static uint64_t wanted_threads(const arguments *given, int granted)
{
    uint64_t most = 0, threads;
    for (list_walk list = {.rest = option_text(given, "threads")}; next_item(&list);)
        if (parse_count("threads", list.item, 1, BG_MAX_THREADS, &threads, NULL) == BG_OK)
            most = bg_max(most, threads);
    if (most)
        return most;
    return getenv("OMP_NUM_THREADS")
               ? (uint64_t)omp_get_max_threads()
               : bg_min((uint64_t)(granted / ranks.size_here), quota_for_a_rank());
}

void warn_of_binding(const arguments *given)
{
    const int granted = granted_processors();
    if (own_processors < granted && (uint64_t)own_processors < wanted_threads(given, granted))
        bg_warn(&(bg_runtime){.warning = show_warning},
                "this rank is bound to %d of %d processors, which starves its threads; give mpirun "
                "--bind-to none, or --map-by slot:PE=THREADS",
                own_processors, granted);
}
