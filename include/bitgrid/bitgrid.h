/* bitgrid: bit-parallel grid simulation. This header includes all the others.
 *
 * Conventions that hold for every call:
 *
 *  - A call that can fail returns a bg_status and, unless `error` is NULL, describes the failure
 *    there. A failed call leaks nothing and, unless its comment says otherwise, changes nothing.
 *  - An options struct starts with `struct_size`, which the caller sets to its sizeof, so that the
 *    struct can grow. A field left zero takes its default; a NULL pointer takes all the defaults.
 *  - A result that the library hands over by pointer may gain fields at its end. One that the
 * caller provides has a `struct_size` too, or else never grows; nor does a struct that comes in
 * arrays.
 *  - An enum may gain values, also one that the library returns, and a limit may rise.
 *  - Outputs follow `runtime`, which may be NULL, and `error` comes last.
 *  - The library borrows strings and arrays only for the length of a call.
 *  - A handle may be used by one thread at a time. Different handles share nothing.
 *  - The library never prints or exits, and has no mutable global state.
 *  - A result depends on the input and the seed alone: never on the engine, the instruction set or
 *    the number of threads. */
#ifndef BITGRID_BITGRID_H
#define BITGRID_BITGRID_H

#include <bitgrid/cells.h>
#include <bitgrid/census.h>
#include <bitgrid/error.h>
#include <bitgrid/files.h>
#include <bitgrid/identify.h>
#include <bitgrid/judge.h>
#include <bitgrid/long_job.h>
#include <bitgrid/measure.h>
#include <bitgrid/mine_files.h>
#include <bitgrid/mine_sweep.h>
#include <bitgrid/mines.h>
#include <bitgrid/mines_env.h>
#include <bitgrid/neighbours.h>
#include <bitgrid/picture.h>
#include <bitgrid/rule.h>
#include <bitgrid/run.h>
#include <bitgrid/runtime.h>
#include <bitgrid/settle.h>
#include <bitgrid/stack.h>
#include <bitgrid/sweep.h>
#include <bitgrid/version.h>
#include <bitgrid/world.h>

#endif
