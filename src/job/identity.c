#include "job/identity.h"

#include "base/block.h"
#include "base/numbers.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define DIGEST_MARK "digest "

void bg_identify_text(bg_packer *identity, const char *name, const char *value)
{
    bg_pack_text(identity, name);
    bg_pack_text(identity, value);
}

void bg_identify_number(bg_packer *identity, const char *name, uint64_t value)
{
    char text[24];
    snprintf(text, sizeof text, "%" PRIu64, value);
    bg_identify_text(identity, name, text);
}

void bg_identify_size(bg_packer *identity, const char *name, uint64_t width, uint64_t height)
{
    char text[48];
    snprintf(text, sizeof text, "%" PRIu64 "x%" PRIu64, width, height);
    bg_identify_text(identity, name, text);
}

void bg_identify_digest(bg_packer *identity, const char *name, uint64_t digest)
{
    char text[32];
    snprintf(text, sizeof text, DIGEST_MARK "%016" PRIx64, digest);
    bg_identify_text(identity, name, text);
}

uint64_t bg_digest_number(uint64_t digest, uint64_t number)
{
    number = bg_little_endian(number);
    return bg_checksum(&number, sizeof number, digest);
}

static const char *find_field(bg_unpacker identity, const char *wanted)
{
    while (!identity.failed && bg_bytes_left(&identity) > 0) {
        const char *name = bg_unpack_text(&identity), *value = bg_unpack_text(&identity);
        if (strcmp(name, wanted) == 0)
            return value;
    }
    return NULL;
}

bg_status bg_match_identity(bg_unpacker ours, bg_unpacker theirs, bg_error *error)
{
    while (!ours.failed && bg_bytes_left(&ours) > 0) {
        const char *name = bg_unpack_text(&ours), *value = bg_unpack_text(&ours);
        const char *other = find_field(theirs, name);
        if (other && strcmp(value, other) == 0)
            continue;
        if (!other || strncmp(value, DIGEST_MARK, strlen(DIGEST_MARK)) == 0)
            return BG_FAIL(error, BG_ERROR_INPUT, "it differs in its %.40s", name);
        return BG_FAIL(error, BG_ERROR_INPUT, "its %.40s is %.60s, not %.60s", name, other, value);
    }
    return BG_OK;
}
