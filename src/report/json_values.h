/* cJSON's builders for our kinds of value. None fails, and text is always made valid UTF-8. */
#ifndef REPORT_JSON_VALUES_H
#define REPORT_JSON_VALUES_H

#include <cJSON.h>

#include "base/buffer.h"

/* Each adds to an object under `key`, which must be static, or to an array if `key` is null. */
cJSON *json_add_object(cJSON *parent, const char *key);
cJSON *json_add_array(cJSON *parent, const char *key);
void json_add_text(cJSON *parent, const char *key, struct str text);
void json_add_word(cJSON *parent, const char *key, const char *text);
void json_add_count(cJSON *parent, const char *key, uint64_t count);
void json_add_bool(cJSON *parent, const char *key, bool value);

cJSON *json_new_object(void);
/* Prints the value on one line, and deletes it. */
void json_finish(struct buffer *out, cJSON *value);

#endif
