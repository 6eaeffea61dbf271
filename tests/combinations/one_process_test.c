/* Every feature of bitgrid with every other. cases.h says how. */
#include "combinations/cases.h"

int main(void)
{
    return test_combinations(false);
}
