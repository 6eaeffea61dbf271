/* The tables that completion.bash reads. */
#include "install/describe.h"

#include <bitgrid/files.h>

#include <stdio.h>

static void print_value(const option *which)
{
    if (which->value && !print_choices(which))
        fputs(which->value, stdout);
}

static void print_option(const option *which)
{
    printf("\n            [--%s]='", which->name);
    print_value(which);
    putchar('\'');
    if (which->letter) {
        printf(" [-%c]='", which->letter);
        print_value(which);
        putchar('\'');
    }
}

static void print_case(const command *each)
{
    printf("    '%s')\n        operands='%s'\n        options=([--help]='' [-h]=''", each->name,
           each->operands);
    for (const option_group *const *group = each->groups; *group; group++)
        for (const option *which = (*group)->options; which->name; which++)
            print_option(which);
    printf(") ;;\n");
}

void print_completion_tables(void)
{
    printf("_bitgrid_commands=(");
    for (const command *const *each = all_commands; *each; each++)
        printf("\n    '%s'", (*each)->name);
    printf(")\n\n_bitgrid_patterns=(");
    const char *name;
    for (size_t i = 0; (name = bg_bundled_pattern(i, NULL)); i++)
        printf("\n    '%s'", name);
    printf(")\n\n_bitgrid_look_up() {\n    case $1 in\n");
    for (const command *const *each = all_commands; *each; each++)
        print_case(*each);
    printf("    *) return 1 ;;\n    esac\n}\n");
}
