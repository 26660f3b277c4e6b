/* Asks a world what shaders can place of a configuration. */
#ifndef APP_CHECK_PLACEMENT_H
#define APP_CHECK_PLACEMENT_H

#include <inkfield/config.h>

/* Reports on each tier and tile layer that asks for gpu. Candidates are counted for `area` square
 * metres of paint. The configuration must have been read without a failure. */
void check_placement(const ink_config *config, double area, ink_finding_function report,
                     void *user);

/* Points on a square metre of full paint. */
double check_tier_density(const ink_tier_desc *tier);

#endif
