#include "learn/study.h"

void study_accept(struct study *study, struct insight *insight)
{
    bool is_news = false;

    for (size_t i = 0; i < insight->explained.count; i++) {
        is_news |= !insight->explained.items[i]->is_explained;
        insight->explained.items[i]->is_explained = true;
    }
    if (!is_news)
        return;
    for (size_t i = 0; i < insight->targets.count; i++)
        insight->targets.items[i]->is_named = true;
    LIST_ADD(study->arena, &study->insights, insight);
}

struct learnt learn_project(struct tree *tree, const struct entry *root, struct buffer *out)
{
    struct arena arena = {0};
    struct study study = {.arena = &arena, .tree = tree, .root = root};

    study_list_files(&study);
    study_find_sidecars(&study);
    study_gather_values(&study);
    study_find_guids(&study);
    study_find_paths(&study);
    study_write(&study, out);
    arena_free(&arena);
    return (struct learnt){study.sidecars.count, study.insights.count};
}
