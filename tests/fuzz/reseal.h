/* Gives bitgrid's own files the checksums that their content calls for, without which no changed
 * byte would reach a parser. */
#ifndef TESTS_FUZZ_RESEAL_H
#define TESTS_FUZZ_RESEAL_H

#include "fuzz/harness.h"
#include "job/records.h"

bool is_of_kind(fuzz_input file, const bg_file_kind *kind);

/* Cuts `rest` at the next magic after its own, and returns what came before. */
fuzz_input take_file(fuzz_input *rest);

/* Appends the repaired file to `out`, and returns how far its records go. Unless `spool` is NULL, a
 * checkpoint's state is made to agree with it. */
bg_record_mark reseal(fuzz_input file, const bg_record_mark *spool, bg_packer *out);

#endif
