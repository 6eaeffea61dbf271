/* Running a job whole, in shards, across a checkpoint or on ranks; or seeing it refused. */
#include "combinations/trial.h"

#include <glob.h>
#include <signal.h>

static const char *program(trial *test, bool is_spread)
{
    return is_spread ? text_of(MPIRUN " %u bitgrid-mpi", between(test, 2, 3)) : "bitgrid";
}

/* None of these may change a result, so each process gets its own. */
static const char *processor(trial *test)
{
    static const char *const options[] = {"--threads 1", "--threads 3", "--threads 2 --isa scalar",
                                          "--threads 1 --no-jit"};
    return has(test, CONVERT) || has(test, IDENTIFY) ? "" : RNG_PICK(&test->random, options);
}

/* A way out is the option that is missing, or some words after a semicolon. */
static bool has_way_out(const char *message)
{
    const char *advice = strstr(message, "; ");
    return strstr(message, " needs --") || (advice && strchr(advice + 2, ' '));
}

/* A pattern is loaded, with any warning that it needs, before the command sees it. */
static const char *after_warnings(const char *messages)
{
    while (strstr(messages, "bitgrid: warning: ") == messages)
        messages = nth_line(messages, 1);
    return messages;
}

static size_t count_files(void)
{
    glob_t found = {0};
    const size_t count = glob("*", 0, NULL, &found) == 0 ? found.gl_pathc : 0;
    globfree(&found);
    return count;
}

static void expect_refusal(trial *test, job what)
{
    const size_t files = count_files();
    outcome run =
        run_shell("timeout -s KILL 60 %s %s %s%s%s", program(test, has(test, MPI)), what.arguments,
                  what.form, has(test, CHECKPOINT) ? " --checkpoint kept" : "",
                  has(test, SHARD) ? " --shard 1/2 -o part" : "");
    run.err = after_warnings(run.err);
    expect_error_line(run, run.status == 1 ? 1 : 2, "");
    if (!mentions_any(run.err, test->conflicts) || !has_way_out(run.err))
        fail_test("`%s` should name the cause and a way out, but says\n%s", run.command, run.err);
    assert_int_equal(count_files(), files);
}

/* A small job may well finish before the signal comes. */
static void interrupt(trial *test, const char *arguments, const char *checkpoint)
{
    const outcome run =
        run_shell("bitgrid %s %s --checkpoint-every 0.001 & " AWAIT("%s") "kill $!; wait $!",
                  arguments, processor(test), checkpoint);
    expect_status(run, run.status == 0 ? 0 : 128 + SIGTERM);
    print_message(run.status == 0 ? "finished before the signal\n" : "interrupted\n");
}

/* With a checkpoint, the ranks do either the first part of the work or the second. */
static const char *run_to_the_end(trial *test, job what, const char *options, bool is_spread,
                                  unsigned shard)
{
    if (has(test, CHECKPOINT)) {
        const char *checkpoint = text_of("kept%u", shard);
        options = text_of("%s --checkpoint %s", options, checkpoint);
        const bool starts_spread = is_spread && what.shorter && one_in(test, 2);
        if (what.shorter) {
            const char *first = program(test, starts_spread);
            results_of("%s %s %s %s", first, what.shorter, options, processor(test));
        } else {
            interrupt(test, text_of("%s %s", what.arguments, options), checkpoint);
        }
        is_spread &= !starts_spread;
    }
    const char *last = program(test, is_spread);
    return results_of("%s %s %s %s", last, what.arguments, options, processor(test));
}

const char *launch(trial *test, job what)
{
    print_message("%s\n", what.arguments);
    if (test->conflicts) {
        expect_refusal(test, what);
        return NULL;
    }
    if (!has(test, SHARD))
        return run_to_the_end(test, what, what.form, has(test, MPI), 0);
    const unsigned count = between(test, 2, 3);
    for (unsigned i = 1; i <= count; i++)
        run_to_the_end(test, what, text_of("%s --shard %u/%u -o %u.part", what.form, i, count, i),
                       has(test, MPI) && i == 1, i);
    return results_of("bitgrid merge *.part");
}

uint64_t amount_of_work(const trial *test, uint64_t usual)
{
    return test->conflicts ? 4000000000 : usual;
}

const char *field_from_end(const char *line, unsigned n)
{
    char *copy = text_of("%.*s", (int)strcspn(line, "\n"), line), *comma = strrchr(copy, ',');
    for (; comma && n > 0; n--) {
        *comma = '\0';
        comma = strrchr(copy, ',');
    }
    return comma ? comma + 1 : copy;
}

const char *nth_line(const char *text, size_t n)
{
    for (; n > 0; n--) {
        text = strchr(text, '\n');
        if (!text++)
            fail_test("a line is missing");
    }
    return text;
}
