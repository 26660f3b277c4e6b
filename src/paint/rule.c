/* Judges hits and surfaces. */
#include "paint/rule.h"

#include "base/angle.h"

bool ink_rule_make(ink_rule *rule, ink_memory *memory, const ink_filter *filter) {
    *rule = (ink_rule){.filter = *filter};
    rule->filter.allow_tags = (ink_names){0};
    rule->filter.deny_tags = (ink_names){0};
    if (ink_tags_copy(&rule->allowed, memory, filter->allow_tags) &&
        ink_tags_copy(&rule->denied, memory, filter->deny_tags)) {
        return true;
    }
    ink_rule_free(rule, memory);
    return false;
}

void ink_rule_free(ink_rule *rule, ink_memory *memory) {
    INK_FREE(memory, &rule->allowed);
    INK_FREE(memory, &rule->denied);
}

static bool admits(uint32_t members, int32_t number) {
    return members == 0 || (number >= 0 && number < 32 && (members >> number & 1));
}

ink_refusal ink_rule_judge_body(const ink_rule *rule, const ink_body *body) {
    if (body && ink_tags_have_any(&body->tags, &rule->denied)) {
        return INK_REFUSAL_DENY_TAGS;
    }
    if (rule->allowed.count > 0 && !(body && ink_tags_have_any(&body->tags, &rule->allowed))) {
        return INK_REFUSAL_ALLOW_TAGS;
    }
    return admits(rule->filter.classes, body ? body->surface_class : INK_NONE) ? INK_REFUSAL_NONE
                                                                               : INK_REFUSAL_CLASS;
}

bool ink_rule_admits_slope(const ink_rule *rule, ink_vector normal, int up_axis) {
    const ink_filter *filter = &rule->filter;
    if (filter->min_slope == 0 && filter->max_slope == 180) {
        return true;
    }
    /* A ramp that was built at exactly the limit passes, however its normal was rounded. */
    const double tolerance = 0.01;
    const double slope = ink_slope(normal, up_axis);
    return slope >= filter->min_slope - tolerance && slope <= filter->max_slope + tolerance;
}

ink_refusal ink_rule_judge_hit(const ink_rule *rule, const ink_hit *hit, const ink_body *body,
                               int up_axis) {
    const ink_filter *filter = &rule->filter;
    if (hit->kind != INK_HIT_BURST) {
        const ink_refusal refusal = ink_rule_judge_body(rule, body);
        if (refusal != INK_REFUSAL_NONE) {
            return refusal;
        }
        if (!ink_rule_admits_slope(rule, ink_vector_from(hit->normal), up_axis)) {
            return INK_REFUSAL_SLOPE;
        }
    }
    if (!admits(filter->teams, hit->team)) {
        return INK_REFUSAL_TEAM;
    }
    if (filter->predicate && !filter->predicate(filter->predicate_user, hit)) {
        return INK_REFUSAL_CUSTOM;
    }
    return INK_REFUSAL_NONE;
}
