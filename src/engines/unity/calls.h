/* What a document's reader gathers about scripts: the paths of fields, and calls by name. */
#ifndef ENGINES_UNITY_CALLS_H
#define ENGINES_UNITY_CALLS_H

#include "engines/unity/document.h"

enum {
    DEEPEST_FIELD = 8
};

/* The keys above a place in one object. It only moves forward. A zeroed one is ready. */
struct field_path {
    uint64_t offset;
    size_t depth;
    struct {
        size_t indent, end;
    } keys[DEEPEST_FIELD];
    char text[2 * LONGEST_FIELD];
};

/* field_path.c */
/* "weapons.bullet" for the token's line. Empty if the object's start has left the window. */
struct str unity_field_path(struct field_path *path, const struct scanner *scanner,
                            const struct unity_object *object, const struct scan_token *token);

struct unity_pointer {
    int64_t id;
    struct str guid; /* empty within a file */
};

struct pending_call;

/* The calls of one document. A zeroed one is ready. */
struct unity_calls {
    LIST(struct pending_call *) calls;
    struct map overridden_targets; /* by the instance, the object and the path of the call */
    struct index stripped_sources; /* the pointer into the prefab, by the stripped one's id */
};

#define UNITY_NO_TARGET "the call of '%.*s' has no target object, so it does nothing"
#define UNITY_SET_TARGET \
    "drag the object onto the call in the event's inspector, or remove the call"

/* calls.c */
/* A key is an object, its event and a method. The `detail` is the call, if that has no target. */
extern const struct space unity_call_targets;
/* The id of the object that the override above the token changes; 0 if that is not in sight. */
int64_t unity_overridden_id(const struct scan_token *token);
/* Each takes a token of the object with the index `object`. */
void unity_add_call(struct reader *r, struct unity_calls *calls, const struct scan_token *token,
                    uint32_t object, struct str path);
void unity_add_overridden_target(struct reader *r, struct unity_calls *calls,
                                 const struct scan_token *token, uint32_t object, struct str path);
void unity_add_animation_event(struct reader *r, struct unity_calls *calls,
                               const struct scan_token *token);
/* The reference to an event's function, with no span. `below` is the text after its line. */
struct reference unity_animation_event(struct reader *r, struct str written, struct str below);
/* The token is the pointer from the stripped object with that id to the one that it stands for. */
void unity_add_stripped_source(struct reader *r, struct unity_calls *calls, int64_t id,
                               const struct scan_token *token);
typedef void class_taker(void *context, int64_t id, struct str class);
/* Takes each object of this file whose class a call has noted as one in Assets. */
void unity_list_own_targets(const struct unity_calls *calls, class_taker *take, void *context);
/* Gives the GUID of an object's script, from its `source`. */
typedef struct str script_guid_getter(const void *context, uint32_t source);
void unity_emit_calls(struct reader *r, const struct unity_calls *calls,
                      const struct unity_document *document, script_guid_getter *guid_of,
                      const void *context);

#endif
