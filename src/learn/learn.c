#include "learn/study.h"

void study_accept(struct study *study, struct insight *insight)
{
    size_t misses = insight->total - insight->hits - insight->skipped;
    size_t news = 0;

    for (size_t i = 0; i < insight->explained.count; i++)
        news += !insight->explained.items[i]->is_explained;
    if (!news || (insight->doubt && insight->templates.count && news < misses))
        return;
    for (size_t i = 0; i < insight->explained.count; i++)
        insight->explained.items[i]->is_explained = true;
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
