/* How often each object has been found, and in which soups or patterns first. */
#ifndef BG_CENSUS_OBJECTS_OBJECT_TABLE_H
#define BG_CENSUS_OBJECTS_OBJECT_TABLE_H

#include "base/bytes.h"
#include "base/dictionary.h"

#include <bitgrid/identify.h>

/* From a code, with its final zero, to a bg_object_count. It starts as BG_EMPTY_OBJECT_TABLE, and
 * is cleared and freed as any dictionary is. */
typedef bg_dictionary bg_object_table;

#define BG_EMPTY_OBJECT_TABLE ((bg_object_table){.value_size = sizeof(bg_object_count)})

/* Counts one object, or all of `codes`, in which each has its final zero. `sample` is the number of
 * their soup or pattern. */
bg_status bg_count_object(bg_object_table *table, const char *code, uint64_t sample,
                          bg_error *error);
bg_status bg_count_objects(bg_object_table *table, const bg_packer *codes, uint64_t sample,
                           bg_error *error);

/* To and from the stored form, which docs/long-jobs.md describes. Merging adds the stored counts to
 * the table, and `first` to the number of each stored sample. */
void bg_pack_objects(const bg_object_table *table, bg_packer *bytes);
bg_status bg_merge_objects(bg_object_table *table, uint64_t first, bg_unpacker *bytes,
                           bg_error *error);

/* Sorts the objects, the commonest first and then by code, and after them in the same way any
 * entries for whole soups. From then on, nothing can be added until the table is cleared. */
const bg_object_count *bg_rank_objects(bg_object_table *table);
size_t bg_count_soup_entries(const bg_object_table *table);

/* Codes and RLE are printed as they are, so stored ones must not bring a control character or a
 * quote. This fails the bytes unless the text has only letters, digits and `signs`. */
const char *bg_unpack_word(bg_unpacker *bytes, const char *signs);

/* Keeps the `most` smallest distinct numbers in order, and returns how many there now are. */
size_t bg_keep_smallest(uint64_t *numbers, size_t count, size_t most, uint64_t number);

#endif
