/* The shape of what `bitgrid bench` reports. No test here depends on how fast the machine is. */
#include "support/long_jobs.h"
#include "support/worlds.h"

#include <inttypes.h>
#include <string.h>

/* -q, because CSV comes with a remark for each row that a busy machine made unreliable. */
#define BENCH "bitgrid bench -q -g 3 --repeat 1 "

static const json_t *rows_of(const char *options, size_t count)
{
    const json_t *rows =
        json_object_get(json_output(run_shell(BENCH "%s --json", options)), "rows");
    assert_int_equal(json_array_size(rows), count);
    return rows;
}

static const char *digest_from_run(const char *options)
{
    const outcome run = run_shell("bitgrid run --density 0.37 -g 3 %s --json", options);
    return text_field(json_output(run), "digest");
}

static void csv_has_a_row_for_each_size_and_thread_count(void **state)
{
    (void)state;
    const char *csv =
        text_output(run_shell(BENCH "--size 64,100x30 --threads 1,2 --isa scalar --csv"));
    const char *start =
        "width,height,rule,isa,threads,ranks,generations,cell_updates_per_second,"
        "min,max,efficiency,ceiling,share_of_ceiling,digest\n64,64,B3/S23,scalar,1,1,3,";
    assert_memory_equal(csv, start, strlen(start));
    assert_int_equal(count_lines(csv), 5);
    expect_contains(csv,
                    text_of(",%s\n100,30,B3/S23,scalar,2,1,3,", digest_from_run("--size 100x30")));
}

static void every_family_runs_but_only_lifes_kind_has_a_share_of_the_ceiling(void **state)
{
    (void)state;
    const char *const rules[] = {"B36/S23",  "B2-a/S12", "B2/S34H",
                                 "g4b2s345", "Bosco",    text_of("MAPAg%s", repeated("A", 84))};
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        const char *board = text_of("--size 64 --rule %s", rules[i]);
        const json_t *row = json_array_get(rows_of(text_of("%s --threads 1", board), 1), 0);
        assert_string_equal(text_field(row, "digest"), digest_from_run(board));
        assert_int_equal(json_is_null(json_object_get(row, "share_of_ceiling")), i > 0);
    }
    const char *csv = text_output(run_shell(BENCH "--size 64 --threads 1 --rule Bosco --csv"));
    expect_contains(csv, "\n64,64,\"R5,C0,M1,S34..58,B34..45,NM\",");
    expect_contains(csv, text_of(",,%s\n", digest_from_run("--size 64 --rule Bosco")));
}

#define DYING "--size 64 --threads 1 --isa scalar --rule R2,C0,M1,S25..25,B24..24,NM "

/* Unlike the other reasons, this one does not depend on timing. */
static void a_board_that_dies_out_is_marked_in_every_output(void **state)
{
    (void)state;
    const json_t *row = json_array_get(rows_of(DYING "--plot a.svg", 1), 0);
    expect_fields(row, "{'reliable': false}");
    expect_contains(text_field(row, "reason"), "the board died out");
    expect_contains(read_file("a.svg"), "red ring is unreliable");
    expect_contains(text_output(run_shell(BENCH DYING)), "! unreliable: ");
    expect_contains(run_shell("bitgrid bench -g 3 --csv " DYING).err,
                    "64x64 with scalar on 1 thread is unreliable: ");
    assert_null(strstr(text_output(run_shell(BENCH DYING "-g 1")), "died out"));
}

static void more_threads_than_cpus_are_unreliable(void **state)
{
    (void)state;
    const json_t *report =
        json_output(run_shell("taskset -c $(taskset -cp $$ | grep -o [0-9]*$) " BENCH
                              "--size 4096 --threads 2 --isa scalar --json"));
    const json_t *row = json_array_get(json_object_get(report, "rows"), 0);
    expect_fields(row, "{'threads_used': 2, 'reliable': false, 'efficiency_reliable': false}");
    expect_contains(text_field(row, "reason"), "2 threads share 1 CPU");
}

static void rows_on_the_same_threads_have_one_ceiling(void **state)
{
    (void)state;
    const json_t *rows = rows_of("--size 64,1024 --threads 1,2", 4);
    for (size_t i = 0; i < 2; i++) {
        const json_t *small = json_array_get(rows, i), *large = json_array_get(rows, i + 2);
        assert_string_equal(text_field(small, "isa"), text_field(large, "isa"));
        assert_true(number_field(small, "ceiling") == number_field(large, "ceiling"));
    }
}

/* Each of the four takes 32 MiB. */
static void boards_that_do_not_fit_together_are_made_again_for_each_repeat(void **state)
{
    (void)state;
#ifdef SANITIZED
    skip();
#endif
    const json_t *report = json_output(run_shell(
        "ulimit -d 120000; " BENCH "--size 16384,16384,16384,16384 --threads 1 --repeat 2 --json"));
    const char *expected =
        text_of("{'repeats': 2, 'digest': '%s'}", digest_from_run("--size 16384"));
    for (size_t i = 0; i < 4; i++)
        expect_fields(json_array_get(json_object_get(report, "rows"), i), expected);
}

/* The limit leaves out the largest boards. */
static void the_tour_does_the_work_of_its_commands(void **state)
{
    (void)state;
    static const char *const results[][2] = {{"tiles", "population"},
                                             {"hashlife", "population"},
                                             {"sweep", "cell_updates"},
                                             {"census", "xs4_33"},
                                             {"mines", "wins"}};
    const char *table = text_output(run_shell(BENCH "--threads 1 --max-memory 400M -o a.json"));
    const json_t *tour = json_object_get(parse_json(read_file("a.json")), "tour");
    assert_int_equal(json_array_size(tour), COUNT_OF(results));
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        const json_t *figure = json_array_get(tour, i);
        assert_string_equal(text_field(figure, "name"), results[i][0]);
        expect_contains(table, text_of(" %s %s ", results[i][0], text_field(figure, "unit")));
        expect_contains(
            results_of("bitgrid %s --json", text_field(figure, "command")),
            text_of("\"%s\": %" PRId64 ",", results[i][1], integer_field(figure, "result")));
    }
    expect_fields(json_output(run_shell(BENCH "--size 64 --json")), "{'tour': []}");
}

static void the_saved_report_is_the_one_that_json_prints(void **state)
{
    (void)state;
    const char *printed = text_output(run_shell(BENCH "--size 64 --json -o a.json"));
    assert_string_equal(read_file("a.json"), printed);
    assert_non_null(json_object_get(json_output(run_shell(BENCH "--size 64 -o -")), "rows"));
}

static void a_bad_output_is_refused_before_anything_is_measured(void **state)
{
    (void)state;
#define ENDLESS "bitgrid bench -g 4e9 "
    expect_error_line(run_shell(ENDLESS "-o absent/a.json"), 1, "absent/a.json: ");
    expect_error_line(run_shell(ENDLESS "-o a.csv"), 2, "writes .json here");
    expect_error_line(run_shell(ENDLESS "-o - --csv"), 2, "both write to standard output");
    expect_error_line(run_shell(ENDLESS "-o a.pdf --plot a.pdf"), 2, "both write to a.pdf");
    expect_error_line(run_shell(ENDLESS "a.json"), 2, "unexpected 'a.json'; -o saves");
}

static void an_interrupted_run_spares_the_old_report(void **state)
{
    (void)state;
    write_file("a.json", "old");
    const outcome run = run_shell("mkfifo table; " ENDLESS "--size 1024 -o a.json >table & "
                                  "{ read -r first; kill $!; cat >/dev/null; } <table; wait $!");
    expect_error_line(run, 143, "the partial results are in a.json.partial");
    assert_string_equal(read_file("a.json"), "old");
    expect_fields(parse_json(read_file("a.json.partial")), "{'rows': [], 'partial': true}");
}

static void a_row_shows_the_threads_that_ran(void **state)
{
    (void)state;
    expect_contains(text_output(run_shell(BENCH "--size 1024 --threads 2 --isa scalar --csv")),
                    "\n1024,1024,B3/S23,scalar,2,1,3,");
    expect_contains(text_output(run_shell(BENCH "--size 64 --threads 2")), "(1 used)\n");
    expect_contains(text_output(run_shell("OMP_THREAD_LIMIT=1 " BENCH
                                          "--size 1024 --threads 2 --isa scalar --csv")),
                    "\n1024,1024,B3/S23,scalar,1,1,3,");
}

static void json_describes_the_machine_and_orders_the_rates(void **state)
{
    (void)state;
    const json_t *report = json_output(run_shell(BENCH "--size 64 --threads 1 --repeat 3 --json"));
    const json_t *machine = json_object_get(report, "machine");
    assert_string_not_equal(text_field(machine, "processor"), "");
    assert_string_not_equal(text_field(machine, "compiler"), "");
    assert_string_not_equal(text_field(machine, "thread_binding"), "");
    assert_true(json_is_object(json_object_get(machine, "caches")));
    assert_string_equal(text_field(machine, "system"),
                        text_output(run_shell("printf %%s \"$(uname -srm)\"")));
    assert_string_equal(text_field(machine, "date"),
                        text_output(run_shell("printf %%s $(date -u -d '%s' +%%FT%%TZ)",
                                              text_field(machine, "date"))));
    assert_string_equal(
        text_field(machine, "command"),
        "bitgrid bench --quiet --generations 3 --repeat 1 --size 64 --threads 1 --repeat 3");
    assert_true(json_is_number(json_object_get(machine, "load")));
    assert_non_null(json_object_get(machine, "cpu_quota"));
    assert_non_null(json_object_get(machine, "commit"));
    const json_t *row = json_array_get(json_object_get(report, "rows"), 0);
    assert_true(json_is_number(json_object_get(row, "cpu_share")));
    assert_true(json_is_boolean(json_object_get(row, "reliable")));
    const double median = number_field(row, "cell_updates_per_second");
    assert_true(number_field(row, "min") <= median && median <= number_field(row, "max"));
    assert_true(number_field(row, "efficiency") == 1);
    assert_float_equal(number_field(row, "share_of_ceiling"), median / number_field(row, "ceiling"),
                       1e-3);
}

static void every_instruction_set_gives_the_digest_of_run(void **state)
{
    (void)state;
    const char *board = "--size 200x50 --rule B36/S23 --edges dead --seed 9";
    const char *digest = digest_from_run(board);
    size_t count = 0;
    for (bg_isa isa = BG_ISA_AUTO; next_isa(&isa);)
        count++;
    const json_t *rows = rows_of(text_of("%s --isa all --threads 1", board), count);
    size_t row = 0;
    for (bg_isa isa = BG_ISA_AUTO; next_isa(&isa);)
        expect_fields(json_array_get(rows, row++),
                      text_of("{'isa': '%s', 'digest': '%s'}", bg_isa_name(isa), digest));
}

static void weak_scaling_grows_the_height(void **state)
{
    (void)state;
    const json_t *rows = rows_of("--size 64x32 --threads 1,3 --weak", 2);
    expect_fields(json_array_get(rows, 0), "{'width': 64, 'height': 32, 'threads': 1}");
    expect_fields(json_array_get(rows, 1),
                  text_of("{'width': 64, 'height': 96, 'threads': 3, 'digest': '%s'}",
                          digest_from_run("--size 64x96")));
}

static void the_table_comes_under_the_machine(void **state)
{
    (void)state;
    const char *out = text_output(run_shell(BENCH "--size 64 --threads 1 --isa scalar"));
    assert_memory_equal(out, "processor", strlen("processor"));
    expect_contains(out, " 64x64 scalar ");
}

static void a_bad_list_is_refused_before_anything_is_measured(void **state)
{
    (void)state;
    expect_error_line(run_shell(BENCH "--size 64,,128"), 2, "--size");
    expect_error_line(run_shell(BENCH "--size 64,2e9"), 1, "memory");
    expect_error_line(run_shell(BENCH "--size 64 --threads 1,0"), 2, "--threads");
    expect_error_line(run_shell(BENCH "--size 64 --isa scalar,mmx"), 2, "mmx");
    expect_error_line(run_shell(BENCH "--size 64 --csv --json"), 2, "not both");
}

static void a_plot_has_a_curve_for_each_size_or_else_the_sizes_on_its_axis(void **state)
{
    (void)state;
    rows_of("--size 64,100x30 --threads 1,2 --isa scalar --plot threads.svg", 4);
    expect_contains(read_file("threads.svg"), ">threads<");
    expect_contains(read_file("threads.svg"), ">scalar, 100x30<");
    expect_contains(read_file("threads.svg"), text_of("for bitgrid %s", bg_version()));
    rows_of("--size 64,128 --threads 1 --isa scalar --plot sizes.svg", 2);
    expect_contains(read_file("sizes.svg"), ">side of a square of as many cells<");
}

static void the_rows_outlive_a_plot_that_fails(void **state)
{
    (void)state;
    write_file("gnuplot", "#!/bin/sh\nif grep -q ^plot; then echo no fonts >&2; exit 1; fi\n");
    const outcome run = run_shell("chmod +x gnuplot; PATH=.:$PATH " BENCH
                                  "--size 64 --threads 1 --json --plot a.png");
    expect_status(run, 1);
    assert_string_equal(run.err, "bitgrid: gnuplot failed: no fonts\n");
    assert_int_equal(json_array_size(json_object_get(parse_json(run.out), "rows")), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(csv_has_a_row_for_each_size_and_thread_count),
        TEST(every_family_runs_but_only_lifes_kind_has_a_share_of_the_ceiling),
        TEST(a_board_that_dies_out_is_marked_in_every_output),
        TEST(more_threads_than_cpus_are_unreliable),
        TEST(rows_on_the_same_threads_have_one_ceiling),
        TEST(boards_that_do_not_fit_together_are_made_again_for_each_repeat),
        TEST(the_tour_does_the_work_of_its_commands),
        TEST(the_saved_report_is_the_one_that_json_prints),
        TEST(a_bad_output_is_refused_before_anything_is_measured),
        TEST(an_interrupted_run_spares_the_old_report),
        TEST(a_row_shows_the_threads_that_ran),
        TEST(json_describes_the_machine_and_orders_the_rates),
        TEST(every_instruction_set_gives_the_digest_of_run),
        TEST(weak_scaling_grows_the_height),
        TEST(the_table_comes_under_the_machine),
        TEST(a_bad_list_is_refused_before_anything_is_measured),
        TEST(a_plot_has_a_curve_for_each_size_or_else_the_sizes_on_its_axis),
        TEST(the_rows_outlive_a_plot_that_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
