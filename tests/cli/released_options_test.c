/* Scripts rely on these commands and options, so none is ever taken out of the table. */
#include "support/program.h"

#include <string.h>

static const char *const released[][2] = {
    {"run", "-g, --generations -o, --output --format --scale --series --every --json --size "
            "--edges --rule --density --seed --fill --engine --crop --checkpoint "
            "--checkpoint-every --threads --isa --max-memory -q, --quiet"},
    {"view", "--speed --paused --size --edges --rule --density --seed --fill --engine --crop "
             "--threads --isa --max-memory -q, --quiet"},
    {"convert", "--format --scale --size --edges --rule --crop --max-memory -q, --quiet"},
    {"patterns", "--json --max-memory -q, --quiet"},
    {"bench", "--size --threads --isa --rule --edges --seed -g, --generations --repeat --weak "
              "--plot --csv --json --max-memory -q, --quiet"},
    {"sweep", "--size --density --rule --rules --pattern --runs -g, --max-generations --fill "
              "--edges --seed --exhaustive -o, --output --summary --json --plot --shard "
              "--checkpoint --checkpoint-every --threads --isa --max-memory -q, --quiet"},
    {"identify", "-g, --max-generations --rule --json --threads --isa --max-memory -q, --quiet"},
    {"census", "--root --soups --first --symmetry --rule -o, --output --haul --json --show --shard "
               "--checkpoint --checkpoint-every --threads --isa --max-memory -q, --quiet"},
    {"mines judge", "--reveal --csv --json --threads --isa --max-memory -q, --quiet"},
    {"mines generate",
     "--level --size --mines --count --seed --start --first-click --no-guess --play --reveal -o, "
     "--output --format --threads --isa --max-memory -q, --quiet"},
    {"mines stats", "--level --size --mines --count --seed --start --first-click --no-guess -o, "
                    "--output --csv --json --plot --shard --checkpoint --checkpoint-every "
                    "--threads --isa --max-memory -q, --quiet"},
    {"mines odds", "-o, --output --json --threads --isa --max-memory -q, --quiet"},
    {"mines solve", "--level --size --mines --count --seed --start --first-click --no-guess "
                    "--strategy -o, --output --csv --json --save-games --shard --checkpoint "
                    "--checkpoint-every --threads --isa --max-memory -q, --quiet"},
    {"merge",
     "-o, --output --json --csv --summary --plot --haul --save-games --max-memory -q, --quiet"},
    {"spec life", "--boards --density --seed --threads --isa --max-memory -q, --quiet"},
    {"spec neighbours",
     "--state --aligned -g, --generations --threads --isa --max-memory -q, --quiet"},
    {"spec mines", "--trace --threads --isa --max-memory -q, --quiet"},
};

static void every_released_option_is_still_there(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(released); i++) {
        const char *help = text_output(
            run_shell("bitgrid %s --help | grep '^  *-' | tr '=' ' '; :", released[i][0]));
        assert_true(*text_output(run_shell("bitgrid %s --help", released[i][0])));
        char *names = text_of("%s", released[i][1]);
        for (const char *name = strtok(names, " "); name; name = strtok(NULL, " "))
            expect_contains(help, text_of(" %s ", name));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(every_released_option_is_still_there)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
