/* What decides a job's results: named fields, so that a refusal can say which one differs. */
#ifndef BG_JOB_IDENTITY_H
#define BG_JOB_IDENTITY_H

#include "base/bytes.h"
#include "base/error.h"

/* An identity is pairs of texts, a name and a value. The first is named "job". Names and values are
 * stored in files, so they never change. */
void bg_identify_text(bg_packer *identity, const char *name, const char *value);
void bg_identify_number(bg_packer *identity, const char *name, uint64_t value);
void bg_identify_size(bg_packer *identity, const char *name, uint64_t width, uint64_t height);

/* For what is too long to keep. */
void bg_identify_digest(bg_packer *identity, const char *name, uint64_t digest);

/* Folds one more number into a digest, which starts as 0. */
uint64_t bg_digest_number(uint64_t digest, uint64_t number);

/* Fails unless `theirs` has each field of `ours`, with a message such as "its seed is 1, not 2". */
bg_status bg_match_identity(bg_unpacker ours, bg_unpacker theirs, bg_error *error);

#endif
