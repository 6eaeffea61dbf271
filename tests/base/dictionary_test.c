/* Numbers and values for strings of bytes. */
#include "base/dictionary.h"
#include "support/test.h"

static size_t number_of(bg_dictionary *dictionary, const void *key, size_t length)
{
    bg_error error;
    size_t number = SIZE_MAX;
    expect_ok(bg_dictionary_find(dictionary, key, length, &number, &error), &error);
    return number;
}

static void keys_keep_their_numbers_and_values_as_it_grows(void **state)
{
    (void)state;
    bg_dictionary dictionary = {.value_size = sizeof(uint64_t)};
    for (uint64_t visit = 0; visit < 3; visit++) {
        for (uint64_t key = 0; key < 5000; key++) {
            assert_int_equal(number_of(&dictionary, &key, sizeof key), key);
            assert_memory_equal(bg_dictionary_key(&dictionary, key), &key, sizeof key);
            uint64_t *value = bg_dictionary_value(&dictionary, key);
            assert_int_equal(*value, visit * key);
            *value += key;
        }
    }
    bg_dictionary_free(&dictionary);
}

static void a_prefix_is_another_key_and_clearing_forgets_all(void **state)
{
    (void)state;
    bg_dictionary dictionary = {.value_size = 1};
    for (size_t length = 1; length <= 3; length++)
        assert_int_equal(number_of(&dictionary, "\0\0", length), length - 1);
    *(char *)bg_dictionary_value(&dictionary, 0) = 7;
    bg_dictionary_clear(&dictionary);
    assert_int_equal(number_of(&dictionary, "\0\0", 3), 0);
    assert_int_equal(*(char *)bg_dictionary_value(&dictionary, 0), 0);
    bg_dictionary_free(&dictionary);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(keys_keep_their_numbers_and_values_as_it_grows),
        TEST(a_prefix_is_another_key_and_clearing_forgets_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
