/* Shell text that starts bitgrid-mpi. */
#ifndef TESTS_MPI_SPREAD_H
#define TESTS_MPI_SPREAD_H

#include "support/long_jobs.h"

#define SPREAD MPIRUN " %d bitgrid-mpi "

/* Two ranks in the background, each of which leaves its process id in a file. */
#define SPREAD_WITH_IDS(arguments)                                                                 \
    MPIRUN " 2 sh -c 'echo $$ >id$OMPI_COMM_WORLD_RANK; exec bitgrid-mpi " arguments "' & "

#endif
