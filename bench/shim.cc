#include "shim.h"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <iostream>
#include <string>
#include <vector>

void shim_initialize(int *argc, char **argv)
{
    // The defaults go first, so that the user's flags override them.
    std::string defaults[] = {"--benchmark_repetitions=5",
                              "--benchmark_enable_random_interleaving=true"};
    std::vector<char *> all = {argv[0], &defaults[0][0], &defaults[1][0]};
    all.insert(all.end(), argv + 1, argv + *argc);
    int count = static_cast<int>(all.size());
    benchmark::Initialize(&count, all.data());
    *argc = count;
    std::copy_n(all.begin(), count, argv);
}

void shim_register(const char *name, double (*measure)(void *, double *), void *context)
{
    const auto run = [=](benchmark::State &state) {
        while (state.KeepRunning()) {
            double seconds = 0;
            state.counters["figure"] = measure(context, &seconds);
            state.SetIterationTime(seconds);
        }
    };
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the registry owns the benchmark.
    auto *registered = benchmark::RegisterBenchmark(name, run);
    registered->UseManualTime()->Iterations(1)->Unit(benchmark::kMillisecond);
    registered->DisplayAggregatesOnly();
}

void shim_run(void)
{
    // Standard output is kept for the table.
    benchmark::ConsoleReporter reporter(benchmark::ConsoleReporter::OO_None);
    reporter.SetOutputStream(&std::cerr);
    benchmark::RunSpecifiedBenchmarks(&reporter);
    benchmark::Shutdown();
}
