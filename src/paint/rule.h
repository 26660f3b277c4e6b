/* A rule is the world's own copy of a filter. Judging by it allocates nothing. */
#ifndef INK_PAINT_RULE_H
#define INK_PAINT_RULE_H

#include "inkfield/paint.h"
#include "surface/surfaces.h"

typedef struct ink_rule {
    ink_filter filter; /* without its tags */
    ink_tags allowed;
    ink_tags denied;
} ink_rule;

bool ink_rule_make(ink_rule *rule, ink_memory *memory, const ink_filter *filter);
void ink_rule_free(ink_rule *rule, ink_memory *memory);

/* By tags and class. With no body, only a list of allowed tags or classes refuses. */
ink_refusal ink_rule_judge_body(const ink_rule *rule, const ink_body *body);

bool ink_rule_admits_slope(const ink_rule *rule, ink_vector normal, int up_axis);

/* The hit has landed: its normal is a unit vector, or zero for a burst. */
ink_refusal ink_rule_judge_hit(const ink_rule *rule, const ink_hit *hit, const ink_body *body,
                               int up_axis);

#endif
