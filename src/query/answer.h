/* The answers: one file for each question, and what they share. */
#ifndef QUERY_ANSWER_H
#define QUERY_ANSWER_H

#include "query/target.h"
#include "report/paint.h"

struct question {
    struct web *web;
    const struct target *target; /* null if none was given */
    struct buffer *out;
    uint32_t depth; /* how many references away from the target to go; 0 for no limit */
    bool has_color;
    bool lists_withheld;
};

typedef void answer_writer(const struct question *q);

answer_writer refs_as_text, refs_as_json, deps_as_text, deps_as_json, why_as_text, why_as_json,
    unused_as_text, unused_as_json, graph_as_json, graph_as_dot, graph_as_html;

enum {
    SIZE_COLUMNS = 9 /* of the longest size_in_words */
};

/* "980 B", "1.4 MB", in powers of 1000. */
struct str size_in_words(struct arena *arena, uint64_t bytes);
/* Each makes the text safe for a terminal. */
void say(const struct question *q, enum paint color, struct str text);
void say_size(const struct question *q, enum paint color, uint64_t bytes);
/* The target's one path, or else as it was given. */
void say_target(const struct question *q);
/* "texture", "missing". */
const char *node_kind_name(const struct web_node *node);

/* A JSON string that can stand in an HTML script too. */
void add_json_text(struct buffer *out, struct str text);
void add_json_texts(struct buffer *out, const str_list *texts);
/* Starts a line for the next item of an array. */
void add_json_item(struct buffer *out);
/* The start of an object: its path, and its line and column if it has them. */
void add_json_place(struct buffer *out, const struct place *place);
/* The start of the answer: the version, and the paths that the target stands for. */
void begin_json(const struct question *q);

#endif
