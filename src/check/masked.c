#include "check/masked.h"

#include "base/unicode.h"
#include "tree/content.h"

/* What the unread files that could define the keys of one namespace say. */
struct unread_text {
    const struct space *space;
    struct index words;
    bool is_incomplete; /* the text of one of them is not at hand */
};

struct unmasking {
    struct arena arena;
    const struct graph *graph, *base;
    LIST(const struct reading *) unread;
    LIST(struct unread_text *) texts;
};

/* Takes the next run of letters and digits, and gives a hash that ignores case. 0 at the end. */
static uint64_t take_word(struct str *text)
{
    uint64_t hash = 0;
    size_t at = 0;

    for (; at < text->len; at++) {
        char c = to_lower(text->ptr[at]);

        if (is_letter(c) || is_digit(c) || (unsigned char)c >= 0x80)
            hash = hash * 257 + (unsigned char)c;
        else if (hash)
            break;
    }
    *text = str_skip(*text, at);
    return hash_number(hash);
}

static void add_words(struct arena *arena, struct index *words, struct str text)
{
    for (uint64_t word; (word = take_word(&text));)
        index_add(arena, words, word);
}

/* A name may be spelled with other signs where it is defined, so its words alone are compared. */
static bool has_words(const struct index *words, struct str name)
{
    for (uint64_t word; (word = take_word(&name));)
        if (!index_has(words, word))
            return false;
    return true;
}

static bool opens(const struct facts *facts, const struct space *space)
{
    for (size_t i = 0; i < facts->open_scope_count; i++)
        if (facts->open_scopes[i].space == space)
            return true;
    return false;
}

static void add_text(struct unmasking *u, struct unread_text *text, const struct reading *reading)
{
    const struct entry *entry = reading->file->entry;
    struct arena scratch = {0};

    if (reading->facts->unread == GAP_SYNTAX_ERROR || reading->facts->unread == GAP_CONFLICT)
        add_words(&u->arena, &text->words, content_text(&scratch, u->graph->tree, entry));
    else
        text->is_incomplete = true;
    add_words(&u->arena, &text->words, entry->path);
    arena_free(&scratch);
}

/* If no reader has said which files may define the namespace, any unread file may. */
static const struct unread_text *text_for(struct unmasking *u, const struct space *space)
{
    bool is_declared = false;

    for (size_t i = 0; i < u->texts.count; i++)
        if (u->texts.items[i]->space == space)
            return u->texts.items[i];
    struct unread_text *text = ARENA_NEW(&u->arena, struct unread_text);
    text->space = space;
    LIST_ADD(&u->arena, &u->texts, text);
    for (size_t i = 0; i < u->unread.count; i++)
        is_declared |= opens(u->unread.items[i]->facts, space);
    for (size_t i = 0; i < u->unread.count; i++)
        if (!is_declared || opens(u->unread.items[i]->facts, space))
            add_text(u, text, u->unread.items[i]);
    return text;
}

static bool is_surely_missing(struct unmasking *u, const struct reference *reference)
{
    const struct symbol *before = u->base ? graph_lookup(u->base, reference->key) : NULL;

    /* The base shows which file defined it. If that one is gone or was read, so is the name. */
    if (before) {
        const struct file *definer = graph_file_at(u->graph, before->file->entry->path);

        return !definer || !definer->unread;
    }
    const struct unread_text *text = text_for(u, reference->key.space);
    return !text->is_incomplete && !has_words(&text->words, reference->key.text) &&
           !has_words(&text->words, reference->written);
}

static uint64_t link_place(const struct link *link)
{
    return str_hash(link->from->entry->path, link->reference->span.start);
}

static bool is_left_open(const struct link *link)
{
    return link->reference && link->reference->key.space->missing_rule &&
           (link->state == LINK_OPEN || (link->explanation && link->explanation->may_be_in_unread));
}

/* Only these are worth a second analysis: no other link could be reported after it. */
static struct index find_open_links(struct unmasking *u)
{
    struct index places = {0};

    for (size_t i = 0; i < u->graph->files.count; i++)
        for (const struct link *link = u->graph->files.items[i]->links; link;
             link = next_link(link))
            if (is_left_open(link) && is_surely_missing(u, link->reference))
                index_add(&u->arena, &places, link_place(link));
    return places;
}

static void adopt_misses(struct graph *graph, const struct graph *other,
                         const struct index *open_links)
{
    for (size_t i = 0; i < other->findings.count; i++) {
        struct finding finding = other->findings.items[i];
        const struct link *link = finding.link;

        if (finding.severity != SEVERITY_ERROR || !link || !link->reference ||
            link->state != LINK_MISSING || !index_has(open_links, link_place(link)))
            continue;
        finding.is_masked = true;
        finding.repair = (struct repair){0};
        graph_report(graph, &finding);
    }
}

struct analysis *add_masked_findings(struct analysis *analysis, const struct graph *base)
{
    struct graph *graph = analysis->graph;
    struct unmasking u = {.graph = graph, .base = base};
    struct analysis *without = NULL;

    for (size_t i = 0; graph->gaps.count && i < graph->readings.count; i++)
        if (facts_may_mask(graph->readings.items[i]->facts))
            LIST_ADD(&u.arena, &u.unread, graph->readings.items[i]);
    struct index open_links = u.unread.count ? find_open_links(&u) : (struct index){0};
    if (open_links.count) {
        without = analyse(analysis->project, graph->tree,
                          &(struct analysis_options){.jobs = graph->jobs,
                                                     .stops_at_references = true,
                                                     .drops_unread_files = true,
                                                     .folds_repeats = analysis->has_folded_repeats,
                                                     .previous = analysis,
                                                     .base = base,
                                                     .work_tree = graph->work_tree,
                                                     .past = graph->past,
                                                     .renames = graph->renames});
        adopt_misses(graph, without->graph, &open_links);
    }
    arena_free(&u.arena);
    return without;
}
