/* A configuration as dictionaries, which the add-on turns into resources. */
#ifndef GODOT_DESCRIBE_H
#define GODOT_DESCRIBE_H

#include <inkfield/config.h>

#include "value.h"

/* Each has its section's fields by name, and its nested sections. */
gd_value gd_describe_config(const ink_config *config);
gd_value gd_describe_files(const ink_config_files *files);

/* The rows of the field table, from which the resources' scripts are made. */
gd_value gd_describe_fields(int32_t section);

#endif
