#include "cli/core/shard_note.h"

#include "cli/sweep/rule_options.h"

#include <string.h>

enum { NEVER_NOTED = OPTION_OUTPUT | OPTION_LOCAL };

void note_option(bg_packer *note, const char *name, const char *value)
{
    bg_pack_text(note, name);
    bg_pack_text(note, value);
}

void note_arguments(const arguments *given, bg_packer *note)
{
    bg_pack_text(note, given->command->name);
    for (const given_option *item = given->items; item != given->items + given->count; item++)
        if (!has_flags(item, NEVER_NOTED | OPTION_RULE_LIST))
            note_option(note, item->which ? item->which->name : "", item->value);
}

static const command *find_long_job(const char *name)
{
    for (const command *const *each = all_commands; *each; each++)
        if (strcmp((*each)->name, name) == 0 && find_option(*each, "shard"))
            return *each;
    return NULL;
}

bg_status read_noted_arguments(bg_unpacker note, bool drops_style, arguments *noted,
                               bg_error *error)
{
    *noted = (arguments){.command = find_long_job(bg_unpack_text(&note))};
    bool is_known = noted->command != NULL;
    while (is_known && bg_bytes_left(&note) > 0) {
        const char *name = bg_unpack_text(&note), *value = bg_unpack_text(&note);
        const option *which = find_option(noted->command, name);
        const unsigned flags = which ? which->flags : 0;
        const bool reads_file = (flags & OPTION_RULE_LIST) && !is_range_of_rules(value);
        is_known = !note.failed && (which || !*name) && !(flags & NEVER_NOTED) && !reads_file;
        if (is_known && !(drops_style && (flags & OPTION_STYLE)))
            BG_TRY(add_argument(noted, which, value, error));
    }
    if (!is_known)
        return BG_FAIL(error, BG_ERROR_INPUT,
                       "the part was written by another program, or by a newer bitgrid");
    return BG_OK;
}
