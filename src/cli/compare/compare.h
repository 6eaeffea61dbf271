/* bitgrid bench --compare */
#ifndef BG_CLI_COMPARE_COMPARE_H
#define BG_CLI_COMPARE_COMPARE_H

#include "cli/core/arguments.h"

bg_status compare_reports(const arguments *given, bg_error *error);

#endif
