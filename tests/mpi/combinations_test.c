/* Every feature of bitgrid-mpi with every other. combinations/cases.h says how. */
#include "combinations/cases.h"

int main(void)
{
    return test_combinations(true);
}
