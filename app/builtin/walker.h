/* The walker's skeleton, which its shape and its gait share. */
#ifndef APP_BUILTIN_WALKER_H
#define APP_BUILTIN_WALKER_H

#include "builtin/movers.h"

/* The heights of its joints. */
#define WALKER_ANKLE 0.11F
#define WALKER_KNEE 0.54F
#define WALKER_HIP 0.98F
#define WALKER_WAIST 1.16F
#define WALKER_ELBOW 1.18F
#define WALKER_SHOULDER 1.47F
#define WALKER_NECK 1.6F

/* The limbs' are the left side's, and the right side's follow them. */
enum {
    JOINT_HIPS,
    JOINT_CHEST,
    JOINT_HEAD,
    JOINT_THIGH,
    JOINT_SHIN,
    JOINT_FOOT,
    JOINT_ARM,
    JOINT_FOREARM,
    JOINTS_A_SIDE = JOINT_FOREARM - JOINT_HEAD,
    JOINT_COUNT = JOINT_FOREARM + JOINTS_A_SIDE + 1
};

/* Adds a node for each joint, and points the binding's joints at them. */
bool walker_add_skeleton(ink_model *model, ink_model_binding *binding);
bool walker_add_walk(ink_model *model);

#endif
