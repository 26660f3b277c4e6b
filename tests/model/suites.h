/* The model module's groups of tests. Each returns how many failed. */
#ifndef TESTS_MODEL_SUITES_H
#define TESTS_MODEL_SUITES_H

#include "model/scratch.h"

#include <inkfield/model.h>

int run_gltf_tests(void);
int run_rig_tests(void);
int run_obj_tests(void);
int run_image_tests(void);
int run_asset_tests(void);

ink_model load_model(const char *path);
void assert_model_refused(const char *path, const char *cause);

/* Both are JSON with single quotes. The keys of `changes` replace the others'. Free the result. */
char *describe_gltf(const char *plain, const char *changes);

enum { MOST_NODES = 64 };

/* Where a vertex shader would put it. */
ink_vec3 posed_vertex(const ink_model *model, int32_t clip, double seconds, uint32_t part,
                      size_t vertex);
void assert_at(ink_vec3 point, double x, double y, double z, double tolerance);

#endif
