/* The model module's groups of tests. Each returns how many failed. */
#ifndef TESTS_MODEL_SUITES_H
#define TESTS_MODEL_SUITES_H

#include "model/scratch.h"

#include <inkfield/model.h>

int run_gltf_tests(void);
int run_obj_tests(void);
int run_image_tests(void);
int run_asset_tests(void);

ink_model load_model(const char *path);
void assert_model_refused(const char *path, const char *cause);

#endif
