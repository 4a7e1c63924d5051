#include "report/json_values.h"

#include "base/unicode.h"

static cJSON *add(cJSON *parent, const char *key, cJSON *value)
{
    if (key)
        cJSON_AddItemToObjectCS(parent, key, must_have(value));
    else
        cJSON_AddItemToArray(parent, must_have(value));
    return value;
}

cJSON *json_new_object(void)
{
    return must_have(cJSON_CreateObject());
}

cJSON *json_add_object(cJSON *parent, const char *key)
{
    return add(parent, key, cJSON_CreateObject());
}

cJSON *json_add_array(cJSON *parent, const char *key)
{
    return add(parent, key, cJSON_CreateArray());
}

void json_add_text(cJSON *parent, const char *key, struct str text)
{
    struct arena scratch = {0};

    add(parent, key, cJSON_CreateString(utf8_mended(&scratch, text).ptr));
    arena_free(&scratch);
}

void json_add_word(cJSON *parent, const char *key, const char *text)
{
    json_add_text(parent, key, str_from(text));
}

void json_add_count(cJSON *parent, const char *key, uint64_t count)
{
    add(parent, key, cJSON_CreateNumber((double)count));
}

void json_add_bool(cJSON *parent, const char *key, bool value)
{
    add(parent, key, cJSON_CreateBool(value));
}

void json_finish(struct buffer *out, cJSON *value)
{
    char *text = must_have(cJSON_PrintUnformatted(value));

    buffer_add(out, str_from(text));
    cJSON_free(text);
    cJSON_Delete(value);
}
